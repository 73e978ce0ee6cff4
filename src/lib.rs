//! Design patterns at work in three games that you can watch, measure and extend.
//!
//! A program is an [`App`] with plugins. This example adds an attack to the knight game:
//!
//! ```
//! use tiltyard::knight::{Attack, Coins};
//! use tiltyard::testing::Sandbox;
//! use tiltyard::{App, Builtins, Plugin, Registrar};
//!
//! struct Lance;
//!
//! impl Plugin for Lance {
//!     fn name(&self) -> &'static str {
//!         "lance"
//!     }
//!
//!     fn register(&self, registrar: &mut Registrar) {
//!         registrar.add(Attack::new("lance", 'N', Coins::new(65)).strikes(3, 0));
//!     }
//! }
//!
//! // `main` would call `app.run()`. A test plays it in a sandbox.
//! let app = App::new().plugin(Builtins).plugin(Lance);
//! let played = Sandbox::new(app)?.play("knight --size 3x5 --difficulty easy", &["help"]);
//! assert!(played.text().contains("N  lance: costs 65"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! | To add | Register |
//! |---|---|
//! | a perk, a room or a temperament | [`ants::Perk`], [`ants::RoomKind`], [`ants::TemperamentKind`] |
//! | an attack | [`knight::Attack`] |
//! | a verb, or a dialect | [`warriors::Verb`], [`warriors::Dialect`] |
//! | an observer | [`ObserverKind`] |
//! | a lesson | [`Lesson`] |
//! | a game | [`GameKind`], which starts a [`Game`] |

mod app;
mod builtins;
#[cfg(not(target_family = "wasm"))]
mod terminal;
#[cfg(not(target_family = "wasm"))]
pub mod testing;

// The application and its built-in plugins.
pub use app::App;
pub use builtins::Builtins;

// The three games, each with its own extension points.
pub use tiltyard_games::{ants, knight, warriors};

// Plugins, and the factories that they register.
pub use tiltyard_patterns::{Catalogue, Claim, Creator, Extension, Factory, Plugin, Registrar};

// Writing a game: its settings, its main trait and its results.
pub use tiltyard_patterns::{
    Context, Game, GameKind, Given, Help, Missing, Next, Outcome, Setting, Setup,
};

// The optional abilities of a game.
pub use tiltyard_patterns::{
    Abilities, Asked, Completion, DuelOdds, FigureTable, FileGrammar, FileLine, Inspector, Key,
    KeyControls, PageView, PersonalBests, Press, WinRate,
};

// Commands that can be undone and grouped.
pub use tiltyard_patterns::{Command, Component, Group, History, Reversible, Undoable};

// Events and their observers.
pub use tiltyard_patterns::{
    Bus, Event, Level, News, Notice, Observer, ObserverKind, Summary, Topic, impl_event,
};

// Scenes, which describe what a game shows.
pub use tiltyard_patterns::{Grid, Map, MovePreview, Piece, Scene, Sign, Table, Tint};

// Geometry, numbers and randomness.
pub use tiltyard_patterns::{Count, Cycles, Dice, Direction, Percent, Position, Seed, Size};

// Errors, parsing and validation.
pub use tiltyard_patterns::{Problem, Problems, as_text, number_in, within};

// The x-ray, which traces the calls in each pattern.
pub use tiltyard_patterns::{Call, CauseKey, Pattern, Traceable};

// Lessons and their scripts.
pub use tiltyard_session::{Cue, Lesson};

// The crates that a plugin needs to make its types saveable, and to derive `Display`.
pub use {derive_more, serde, typetag};

/// Helpers for text that a user typed: splitting it, quoting it safely and suggesting corrections.
pub mod text {
    pub use tiltyard_patterns::support::text::{
        counted, did_you_mean, first_word, is_control, is_space, quoted, tallied, unquoted,
    };
}

#[cfg(test)]
mod tests;
