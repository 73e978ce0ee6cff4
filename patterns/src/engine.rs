//! The engine: the patterns put together into games, a world of them, and its save.

mod abilities;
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

pub use abilities::{
    Abilities, DuelOdds, FigureTable, FileGrammar, Inspector, KeyControls, PageView,
};
pub use assembly::{assemble, wrong_defaults};
pub use bests::{Bests, merge_bests, read_bests};
pub use context::{Context, Draw, Stage};
pub use controls::{Help, Key, Press};
pub use file_line::{FileLine, Reading};
pub use game::Game;
pub use game_name::GameName;
pub use in_play::{GameSnapshot, InPlay};
pub use kind::{Contest, Duels, GameKind, Offer, Summary};
pub use next::{Cycles, Next};
pub use observer_kind::{ObserverKind, attach_observer};
pub use outcome::{Outcome, Tally};
pub use run::Run;
pub use setting::{Asked, Setting, Setup, Takes, Values};
pub use world::World;

#[cfg(test)]
mod tests;
