//! The framework under Tiltyard. It knows no game and no host.
//!
//! The patterns come first, one small core each: [`plugin`], [`builder`], [`factory`],
//! [`decorator`], [`command`], [`composite`], [`observer`] and [`memento`]. The [`engine`] puts them
//! together, [`trace`] is what the x-ray shows of them, and [`support`] holds no pattern.
//!
//! Plugins depend on the `tiltyard` crate, which re-exports the stable part of this one. What it
//! does not re-export is there for its session and its hosts, and may change in any release.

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
pub use command::{Command, History, Reversible};
pub use composite::{Component, Group};
pub use engine::{
    Abilities, Asked, Bests, Context, Cycles, DuelOdds, FigureTable, FileGrammar, FileLine, Game,
    GameKind, Help, Inspector, Key, KeyControls, Next, ObserverKind, Outcome, PageView, Press,
    Setting, Setup, Summary,
};
pub use factory::{Catalogue, Creator, Factory};
pub use observer::{Bus, Event, News, Notice, Observer};
pub use plugin::{Claim, Extension, Plugin, Registrar};
pub use support::dice::{Dice, Percent, Seed};
pub use support::geometry::{Direction, Position, Size};
pub use support::number::{Count, as_text, number_in, within};
pub use support::scene::{Grid, Map, Omen, Piece, Scene, Sign, Table, Tint};
pub use support::text;
pub use support::topic::{Level, Topic};
pub use support::{Problem, Problems};
pub use trace::{Call, Pattern, Traceable};

#[cfg(test)]
mod fixtures;
