//! The framework under Tiltyard. It does not depend on any game or host.
//!
//! | Pattern | Where it is |
//! |---|---|
//! | Plugin | [`plugin`] |
//! | Builder | [`builder`], and the ant farm's `HillBuilder` in `tiltyard-games` |
//! | Factory | [`factory`] |
//! | Decorator | [`decorator`], and the ant farm's `Fighter` in `tiltyard-games` |
//! | Command | [`command`] |
//! | Composite | [`composite`] |
//! | Observer | [`observer`] |
//! | Memento | [`memento`] |
//! | Strategy | the ant farm's `Temperament` in `tiltyard-games` |
//! | State | `Mode` in `tiltyard-session`, and the ants' states in `tiltyard-games` |
//! | Chain of Responsibility | `Handler` in `tiltyard-session` |
//! | Adapter | the `Handler` that wraps a [`Game`], in `tiltyard-session` |
//!
//! The [`engine`] combines the patterns to run games. [`trace`] records their calls for the x-ray,
//! and [`support`] has utilities such as errors, dice and scenes.
//!
//! Plugins depend on the `tiltyard` crate, which re-exports the stable part of this one. All other
//! items are for the session and the hosts, and may change in any release.

pub mod builder;
pub mod command;
pub mod composite;
pub mod decorator;
pub mod factory;
pub mod memento;
pub mod observer;
pub mod plugin;

pub mod engine;
pub mod support;
pub mod trace;

// The plugin API. The `tiltyard` crate re-exports these names.
pub use builder::{Given, Missing};
pub use command::{Command, History, Reversible, Undoable};
pub use composite::{Component, Group};
pub use engine::{
    Abilities, Asked, Completion, Context, Cycles, DuelOdds, FigureTable, FileGrammar, FileLine,
    Game, GameKind, Help, Inspector, Key, KeyControls, Next, ObserverKind, Outcome, PageView,
    PersonalBests, Press, Setting, Setup, Summary, WinRate,
};
pub use factory::{Catalogue, Creator, Factory};
pub use observer::{Bus, Event, News, Notice, Observer};
pub use plugin::{Claim, Extension, Plugin, Registrar};
pub use support::dice::{Dice, Percent, Seed};
pub use support::geometry::{Direction, Position, Size};
pub use support::number::{Count, as_text, number_in, within};
pub use support::scene::{Grid, Map, MovePreview, Piece, Scene, Sign, Table, Tint};
pub use support::text;
pub use support::topic::{Level, Topic};
pub use support::{Problem, Problems, choose};
pub use trace::{Call, CauseKey, Pattern, Traceable};

#[cfg(test)]
mod fixtures;
