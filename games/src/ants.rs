//! The ant farm: colonies compete on a meadow until at most one hill is left.
//!
//! There are two rule sets, classic and trails. Under the trails rules, each queen receives a
//! [`Report`] in every cycle and returns [`Orders`].
//!
//! A plugin can add a [`Perk`], a [`RoomKind`] or a [`TemperamentKind`].

pub(crate) mod contest;
mod events;
mod game;
mod meadow;
pub(crate) mod plugin;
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

    pub(crate) use self::duel::{Condition, fight};
    pub(crate) use self::fighter::{Fighter, Plain};
    pub(crate) use self::layers::{MAX_LAYERS, Perk};
    pub(crate) use self::proxy::{Method, traced};
}

/// The state of a game: the farm, its hills and their ants.
mod model {
    pub mod ant;
    pub mod farm;
    pub mod hill;
    pub mod states;
    pub mod xray;

    pub(crate) use self::ant::{Forager, Warrior};
    pub(crate) use self::farm::{Farm, RuleChoice, Score, Settings, extension_names};
    pub(crate) use self::hill::{BirthContext, Campaign, Fall, Hill, Totals, TrailsData};
    pub(crate) use self::states::forager::ForagerState;
    pub(crate) use self::states::warrior::{WarriorState, is_at_home};
    pub(crate) use self::states::{State, StateEnum, Surroundings};
    pub(crate) use self::xray::{BuilderXray, trace_orders};
}

/// The queens, who make the decisions for their hills (Strategy).
pub(crate) mod queen {
    pub mod ladder;
    pub mod orders;
    pub mod queens;
    pub mod remote;
    pub mod report;
    pub mod temperament;

    pub(crate) use self::ladder::Rung;
    pub(crate) use self::orders::{Move, Orders, shares};
    pub(crate) use self::report::{Census, Party, Report};
    pub(crate) use self::temperament::{Temperament, TemperamentKind};
}

/// The rooms that hatch ants (Factory), and the castes that they belong to.
mod rooms {
    pub mod caste;
    pub mod room;

    pub(crate) use self::caste::{Caste, Role, next_caste_to_hatch, surplus};
    pub(crate) use self::room::{Body, Hatchling, Room, RoomKind};
}

pub use combat::duel::Bout;
pub use combat::fighter::{Fighter, Inner, Plain};
pub use combat::layers::Perk;
pub use meadow::paths::steps;
pub use queen::orders::Orders;
pub use queen::report::{Party, Patch, Report, Rival};
pub use queen::temperament::{Temperament, TemperamentKind};
pub use rooms::caste::Caste;
pub use rooms::room::{Hatchling, Room, RoomKind};
pub use units::{Pace, Points, Share};

const GAME: &str = "ants";

/// Returns whether `value` is its type's default. Saves and events omit some such fields.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests;
