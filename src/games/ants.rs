//! The ant farm: colonies share a meadow until one hill, or none, is left.
//!
//! A plugin can add a [`Perk`], a [`RoomKind`] or a [`TemperamentKind`].

mod ant;
mod bout;
mod builder;
mod builder_xray;
mod caste;
mod check;
mod crowd;
mod cycle;
mod duel;
mod duelling_ground;
mod events;
mod fall;
mod farm;
mod fighter;
mod founding;
mod hill;
mod ids;
mod layers;
mod meadow;
mod measures;
mod meetings;
mod menu;
mod perk;
mod perks;
mod plugin;
mod room;
mod settings;
mod skim;
mod tap;
mod temperament;
mod view;
mod wandering;
mod xray;

pub use bout::Bout;
pub use caste::Caste;
pub use fighter::{Fighter, Inner, Plain};
pub use measures::{Pace, Points, Share};
pub use perk::Perk;
pub(crate) use plugin::Ants;
pub use room::{Hatchling, Room, RoomKind};
pub use temperament::{Temperament, TemperamentKind};

const GAME: &str = "ants";

#[cfg(test)]
mod tests;
