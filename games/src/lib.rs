//! The built-in games. Each is a plugin, and uses only the API that every plugin can use.
//! Only the ant farm's `contest`, which runs a game without a session, also uses the engine.
//!
//! Plugins should depend on the `tiltyard` crate, which re-exports the three modules.

#![forbid(clippy::print_stdout, clippy::print_stderr, clippy::disallowed_methods)]

pub mod ants;
pub mod knight;
pub mod warriors;

use tiltyard_patterns::trace::EmbeddedSource;

pub use ants::plugin::Ants;
pub use ants::plugin_checks::{check_names, check_perk, check_room};
pub use knight::plugin::Knight;
pub use warriors::plugin::Warriors;

/// The parts of the ant farm that a class tournament and the ladder are built from.
pub mod contest {
    pub use crate::ants::contest::{Contest, HillFigures, MAX_CYCLES};
    pub use crate::ants::queen::ladder::Rung;
    pub use crate::ants::queen::remote::{Answer, Question, Responder};
}

/// The source code of this crate, which the stepper shows.
pub static SOURCE: EmbeddedSource = tiltyard_patterns::embed_source!();

#[cfg(test)]
mod fixtures;
