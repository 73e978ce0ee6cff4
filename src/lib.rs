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

// So that unit tests can play an example plugin, which knows this crate by its name.
#[cfg(test)]
extern crate self as tiltyard;

mod app;
mod builtins;
mod games;
#[cfg_attr(
    not(all(test, feature = "tui")),
    allow(dead_code, unused_imports, reason = "only a test build has every host that it serves")
)]
mod session;
#[cfg(not(target_family = "wasm"))]
mod terminal;
#[cfg(not(target_family = "wasm"))]
pub mod testing;
pub mod text;
#[doc(hidden)]
pub mod unstable;
#[cfg(any(test, fuzzing, target_family = "wasm"))]
mod web;

pub use app::App;
pub use builtins::Builtins;
pub use games::{ants, knight, warriors};
pub use session::{Cue, Lesson};
pub use tiltyard_patterns::builder::{Given, Missing};
pub use tiltyard_patterns::command::{Command, History, Reversible};
pub use tiltyard_patterns::decorator::{Layer, Trail};
pub use tiltyard_patterns::engine::{
    Asked, Context, Cycles, FileLine, Game, GameKind, Help, Key, Next, ObserverKind, Outcome,
    Press, Setting, Setup,
};
pub use tiltyard_patterns::factory::{Catalogue, Creator, Factory};
pub use tiltyard_patterns::observer::{Bus, Event, Notice, Observer};
pub use tiltyard_patterns::plugin::{Claim, Extension, Plugin, Registrar};
pub use tiltyard_patterns::support::dice::{Dice, Percent, Seed};
pub use tiltyard_patterns::support::geometry::{Direction, Position, Size};
pub use tiltyard_patterns::support::number::{Count, as_text, number_in};
pub use tiltyard_patterns::support::scene::{Grid, Scene, Table, Tint};
pub use tiltyard_patterns::support::topic::{Level, Topic};
pub use tiltyard_patterns::support::{Problem, Problems};
pub use tiltyard_patterns::trace::{Call, Pattern};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use web::bare::BareEngine;
pub use {serde, typetag};

#[cfg(test)]
mod tests;
