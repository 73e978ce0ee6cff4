//! The built-in plugins. Only this list knows all three games.

mod scenes;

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
        for (pattern, page, scene) in [
            (Pattern::Plugin, include_str!("../docs/lessons/plugin.md"), scenes::PLUGIN),
            (Pattern::Builder, include_str!("../docs/lessons/builder.md"), scenes::BUILDER),
            (Pattern::Factory, include_str!("../docs/lessons/factory.md"), scenes::FACTORY),
            (Pattern::Decorator, include_str!("../docs/lessons/decorator.md"), scenes::DECORATOR),
            (Pattern::Command, include_str!("../docs/lessons/command.md"), scenes::COMMAND),
            (Pattern::Observer, include_str!("../docs/lessons/observer.md"), scenes::OBSERVER),
            (Pattern::Memento, include_str!("../docs/lessons/memento.md"), scenes::MEMENTO),
            (Pattern::Strategy, include_str!("../docs/lessons/strategy.md"), scenes::STRATEGY),
            (Pattern::State, include_str!("../docs/lessons/state.md"), scenes::STATE),
            (Pattern::Chain, include_str!("../docs/lessons/chain.md"), scenes::CHAIN),
            (Pattern::Composite, include_str!("../docs/lessons/composite.md"), scenes::COMPOSITE),
        ] {
            registrar.add(Lesson::new(pattern, page, scene));
        }
    }
}
