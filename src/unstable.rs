//! What the built-in games use that is not promised, as are the methods marked `#[doc(hidden)]`.
//!
//! A plugin can reach all of it, since a built-in game has no privilege. But it may change in any
//! release.

pub use tiltyard_patterns::composite::{Component, Group};
pub use tiltyard_patterns::engine::{Bests, FileGrammar, Summary};
pub use tiltyard_patterns::observer::News;
pub use tiltyard_patterns::support::number::within;
pub use tiltyard_patterns::support::scene::{Map, Omen, Piece, Sign};
pub use tiltyard_patterns::support::text::tallied;
