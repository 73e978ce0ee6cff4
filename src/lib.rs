//! Design patterns at work in three games that you can watch, measure and extend.
//!
//! A program is an [`App`] with plugins. This one gives the knight another attack:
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
pub mod text;

pub use app::App;
pub use builtins::Builtins;
pub use tiltyard_games::{ants, knight, warriors};
pub use tiltyard_patterns::{
    Abilities, Asked, Bests, Bus, Call, Catalogue, Claim, Command, Component, Context, Count,
    Creator, Cycles, Dice, Direction, DuelOdds, Event, Extension, Factory, FigureTable,
    FileGrammar, FileLine, Game, GameKind, Given, Grid, Group, Help, History, Inspector, Key,
    KeyControls, Level, Map, Missing, News, Next, Notice, Observer, ObserverKind, Omen, Outcome,
    PageView, Pattern, Percent, Piece, Plugin, Position, Press, Problem, Problems, Registrar,
    Reversible, Scene, Seed, Setting, Setup, Sign, Size, Summary, Table, Tint, Topic, Traceable,
    as_text, number_in, within,
};
pub use tiltyard_session::{Cue, Lesson};
pub use {serde, typetag};

#[cfg(test)]
mod tests;
