//! The ant farm: colonies share a meadow until one hill, or none, is left.
//!
//! A plugin can add a [`Perk`], a [`RoomKind`] or a [`TemperamentKind`].

mod ant;
mod builder;
mod caste;
mod check;
mod crowd;
mod duel;
mod duelling_ground;
mod events;
mod farm;
mod fighter;
mod hill;
mod meadow;
mod measures;
mod menu;
mod perks;
mod room;
mod settings;
mod temperament;
mod view;
mod wandering;

pub use caste::{Caste, Share};
pub use fighter::{Bout, Fighter, Inner, Perk, Plain};
pub use measures::{Pace, Points};
pub use room::{Hatchling, Room, RoomKind};
pub use temperament::{Temperament, TemperamentKind};

use crate::{GameKind, Plugin, Registrar};

const GAME: &str = "ants";

pub(crate) struct Ants;

// ANCHOR: plugin
impl Plugin for Ants {
    fn name(&self) -> &'static str {
        GAME
    }

    fn register(&self, registrar: &mut Registrar) {
        let about = "Ant farm: colonies share a meadow until one is left";
        let kind = GameKind::new(GAME, about, farm::Farm::start).stepped();
        registrar.add(settings::declared().into_iter().fold(kind, GameKind::setting));
        room::register(registrar);
        temperament::register(registrar);
        perks::register(registrar);
    }
}
// ANCHOR_END: plugin

#[cfg(test)]
mod tests;
