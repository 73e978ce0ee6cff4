//! Tiltyard.
mod games;
pub use games::{ants, knight, warriors};
pub use tiltyard_patterns::builder::{Given, Missing, Problem, Problems};
pub use tiltyard_patterns::command::{Command, History, Reversible};
pub use tiltyard_patterns::decorator::{Layer, Trail};
pub use tiltyard_patterns::dice::{Dice, Percent, Seed};
pub use tiltyard_patterns::factory::{Catalogue, Factory};
pub use tiltyard_patterns::game::{
    Asked, Context, Cycles, FileLine, Game, GameKind, Help, Key, Next, Outcome, Press, Setting,
    Setup,
};
pub use tiltyard_patterns::geometry::{Direction, Position, Size};
pub use tiltyard_patterns::number::{Count, as_text, number_in};
pub use tiltyard_patterns::observer::{Bus, Event, Level, Notice, Observer, ObserverKind, Topic};
pub use tiltyard_patterns::plugin::{Claim, Extension, Plugin, Registrar};
pub use tiltyard_patterns::scene::{Grid, Scene, Table, Tint};
pub use tiltyard_patterns::xray::Pattern;

/// Care for text that a user typed.
pub mod text {
    pub use tiltyard_patterns::text::{
        counted, did_you_mean, first_word, is_control, is_space, quoted, unquoted,
    };
}
