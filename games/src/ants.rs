//! The ant farm: colonies compete on a meadow until at most one hill is left.
//!
//! There are two rule sets, classic and trails. Under the trails rules, each queen receives a
//! [`Report`] in every cycle and returns [`Orders`].
//!
//! A plugin can add a [`Perk`], a [`RoomKind`] or a [`TemperamentKind`].

mod events;
mod game;
mod meadow;
pub(crate) mod plugin;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod plugin_checks;
mod rules;
mod setup;
mod units;
mod view;

/// Fighters, their perks and their duels (Decorator).
mod combat {
    pub mod duel;
    pub mod fighter;
    pub mod layers;
    pub mod perks;
    pub mod proxy;
}

/// The state of a game: the farm, its hills and their ants.
mod model {
    pub mod ant;
    pub mod farm;
    pub mod hill;
    pub mod states;
    pub mod xray;
}

/// The queens, who make the decisions for their hills (Strategy).
mod queen {
    pub mod orders;
    pub mod queens;
    pub mod temperament;
}

/// The rooms that hatch ants (Factory), and the castes that they belong to.
mod rooms {
    pub mod caste;
    pub mod room;
}

pub use combat::duel::Bout;
pub use combat::fighter::{Fighter, Inner, Plain};
pub use combat::layers::Perk;
pub use queen::orders::{Orders, Report, Rival};
pub use queen::temperament::{Temperament, TemperamentKind};
pub use rooms::caste::Caste;
pub use rooms::room::{Hatchling, Room, RoomKind};
pub use units::{Pace, Points, Share};

const GAME: &str = "ants";

#[cfg(test)]
mod tests;
