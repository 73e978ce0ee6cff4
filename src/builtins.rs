//! The built-in plugins. Only this list knows all three games.

use crate::games::{ants::Ants, knight::Knight, warriors::Warriors};
use crate::session::lessons::Lesson;
use crate::{Pattern, Plugin, Registrar};

/// The three games, each a plugin of its own, and the lessons about them.
#[derive(Debug, Clone, Copy)]
pub struct Builtins;

impl Plugin for Builtins {
    fn name(&self) -> &'static str {
        "builtins"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.include(Ants).include(Knight).include(Warriors);
        for (pattern, page) in [
            (Pattern::Plugin, include_str!("../docs/lessons/plugin.md")),
            (Pattern::Builder, include_str!("../docs/lessons/builder.md")),
            (Pattern::Factory, include_str!("../docs/lessons/factory.md")),
            (Pattern::Decorator, include_str!("../docs/lessons/decorator.md")),
            (Pattern::Command, include_str!("../docs/lessons/command.md")),
            (Pattern::Observer, include_str!("../docs/lessons/observer.md")),
            (Pattern::Memento, include_str!("../docs/lessons/memento.md")),
            (Pattern::Strategy, include_str!("../docs/lessons/strategy.md")),
        ] {
            registrar.add(Lesson::new(pattern, page));
        }
    }
}
