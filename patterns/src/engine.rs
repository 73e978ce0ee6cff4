//! The engine, which combines the patterns to start, run and save games.
//!
//! A plugin registers a [`GameKind`], which starts a [`Game`]. The [`World`] holds the games in
//! progress, and [`save`] writes and reads it.

mod abilities;
mod controls;
mod game;
#[allow(missing_docs, reason = "not part of the plugin API")]
mod instance;
mod kind;
mod results;
#[allow(missing_docs, reason = "not part of the plugin API")]
pub mod save;
mod setting;
mod startup;
#[allow(missing_docs, reason = "not part of the plugin API")]
mod world;

pub use abilities::{
    Abilities, Completion, DuelOdds, FigureTable, FileGrammar, Inspector, KeyControls, PageView,
    WinRate,
};
pub use controls::{Help, Key, Press};
pub use game::{Context, Cycles, DrawFn, Environment, FileLine, FileProgress, Game, Next};
pub use instance::{CycleCounter, GameInstance, GameSnapshot};
pub use kind::{
    DuelConfig, GameKind, GameVariant, ObserverKind, Showcase, Summary, TournamentConfig,
};
pub use results::{Outcome, PersonalBests, Tally};
pub use setting::{Asked, FlagArgument, Setting, SettingValues, Setup};
pub use startup::{build_registry, check_documented_defaults};
pub use world::{GameName, World};

#[cfg(test)]
mod tests;
