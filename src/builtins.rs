//! The built-in plugins. Only this list knows all three games.

mod course;
mod scenes;

use crate::games::{ants::Ants, knight::Knight, warriors::Warriors};
use crate::{Plugin, Registrar};

/// The three games, each a plugin of its own, and the lessons about them.
#[derive(Debug, Clone, Copy)]
pub struct Builtins;

// ANCHOR: builtins
impl Plugin for Builtins {
    fn name(&self) -> &'static str {
        "builtins"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.include(Ants).include(Knight).include(Warriors);
        for lesson in course::lessons() {
            registrar.add(lesson);
        }
    }
}
// ANCHOR_END: builtins
