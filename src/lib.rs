//! Design patterns at work in three terminal games that you can watch, measure and extend.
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
//! | a verb | [`warriors::Verb`] |
//! | an observer | [`ObserverKind`] |
//! | a game | [`GameKind`], which starts a [`Game`] |

mod app;
mod builtins;
mod games;
mod shell;
pub mod testing;

pub use app::App;
pub use builtins::Builtins;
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
pub use {serde, typetag};

pub mod text {
    //! Care for text that a user typed: splitting it, quoting it safely and guessing what was meant.

    pub use tiltyard_patterns::text::{
        counted, did_you_mean, first_word, is_control, is_space, quoted, unquoted,
    };
}
