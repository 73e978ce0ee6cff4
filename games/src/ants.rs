//! The ant farm: colonies share a meadow until one hill, or none, is left.
//!
//! It has two rule sets: the classic one, and that of trails, in which a queen gets a [`Report`]
//! and gives [`Orders`].
//!
//! A plugin can add a [`Perk`], a [`RoomKind`] or a [`TemperamentKind`].

mod affairs;
mod ant;
mod bout;
mod builder;
mod builder_xray;
mod caste;
mod check;
mod classic;
mod crowd;
mod cycle;
mod duel;
mod duelling_ground;
mod events;
mod fall;
mod farm;
mod fighter;
mod founding;
mod game;
mod hill;
mod ids;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod inspection;
mod layers;
mod meadow;
mod measures;
mod meetings;
mod orders;
mod paths;
mod perk;
mod perks;
mod plan;
pub(crate) mod plugin;
mod queens;
mod report;
mod room;
mod rule_set;
mod rulebook;
mod scent;
mod settings;
mod skim;
mod start;
mod states;
mod tap;
mod temperament;
mod terms;
mod today;
mod trails;
mod view;
mod wandering;
mod ways;
mod xray;

pub use bout::Bout;
pub use caste::Caste;
pub use fighter::{Fighter, Inner, Plain};
pub use measures::{Pace, Points, Share};
pub use orders::Orders;
pub use perk::Perk;
pub use report::{Report, Rival};
pub use room::{Hatchling, Room, RoomKind};
pub use temperament::{Temperament, TemperamentKind};

const GAME: &str = "ants";

#[cfg(test)]
mod tests;
