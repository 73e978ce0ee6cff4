//! The engine: the patterns put together into games, a world of them, and its save.

mod assembly;
mod bests;
mod context;
mod controls;
mod file_line;
mod game;
mod game_name;
mod in_play;
mod kind;
mod next;
mod observer_kind;
mod outcome;
mod run;
pub mod save;
mod setting;
mod world;

pub use assembly::{assemble, wrong_defaults};
pub use bests::{Bests, merge_bests, read_bests};
pub use context::{Context, Draw, Stage};
pub use controls::{Help, HelpSpec, Key, KeySpec, Press};
pub use file_line::{FileLine, Reading};
pub use game::{FileGrammar, Game};
pub use game_name::GameName;
pub use in_play::{GameSnapshot, InPlay};
pub use kind::{Contest, Duels, GameKind, KindSpec, Offer, Summary};
pub use next::{Cycles, Next};
pub use observer_kind::{ObserverKind, attach_observer};
pub use outcome::{Outcome, OutcomeSpec, Tally};
pub use run::Run;
pub use setting::{Asked, Setting, SettingSpec, Setup, Takes, Values};
pub use world::World;

#[cfg(test)]
mod tests;
