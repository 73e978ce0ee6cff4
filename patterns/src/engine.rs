//! The engine, which combines the patterns to start, run and save games.
//!
//! A plugin registers a [`GameKind`], which starts a [`Game`]. The [`World`] holds the games in
//! progress, and [`save`] writes and reads it.

mod abilities;
mod controls;
mod game;
mod instance;
mod kind;
mod results;
pub mod save;
mod setting;
mod startup;
mod world;

pub use abilities::{
    Abilities, DuelOdds, FigureTable, FileGrammar, Inspector, KeyControls, PageView,
};
pub use controls::{Help, Key, Press};
pub use game::{Context, Cycles, Draw, FileLine, Game, Next, Reading, Stage};
pub use instance::{GameSnapshot, InPlay, Run};
pub use kind::{Contest, Duels, GameKind, ObserverKind, Offer, Summary, attach_observer};
pub use results::{Bests, Outcome, Tally, merge_bests, read_bests};
pub use setting::{Asked, Setting, Setup, Takes, Values};
pub use startup::{assemble, wrong_defaults};
pub use world::{GameName, World};

#[cfg(test)]
mod tests;
