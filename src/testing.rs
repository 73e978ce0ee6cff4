//! The test kit for plugin authors: play scripted lines, record events, and check plugins.
//!
//! ```
//! use tiltyard::testing::Sandbox;
//! use tiltyard::{App, Builtins};
//!
//! let sandbox = Sandbox::new(App::new().plugin(Builtins))?;
//! let played = sandbox.play("warriors -", &["Warrior Ada 9", "Warrior Bors 4", "Battle Ada Bors"]);
//! assert_eq!(played.text(), "Ada battles Bors\nAda defeats Bors\n");
//! assert_eq!(played.events("warriors::battle")[0].field("first_strength"), Some("5".to_owned()));
//!
//! sandbox.check_game("ants --size 8x8", &["run 5", "run 20"])?;
//! sandbox.check_perk("fury")?;
//! sandbox.check_undo("warriors", &["Warrior Ada 9", "Warrior Bors 4", "Battle Ada Bors"])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ant_checks;
mod checks;
mod sandbox;
mod undo_check;

pub use sandbox::{Played, Sandbox};
pub use tiltyard_patterns::observer::{Record, Recorder};
