//! Warriors: a file of commands creates warriors and makes them fight.
//!
//! A plugin can add a [`Verb`], whose [`Order`]s act on the [`Roster`] and may keep a [`Ledger`],
//! or a [`Dialect`], whose verbs may replace others.

mod dialect;
mod events;
mod game;
mod name;
mod orders;
pub(crate) mod plugin;
mod roll;
mod roster;
mod skim;
mod speech;
mod verb;
mod warrior;

pub use dialect::Dialect;
pub use name::Name;
pub use roster::{Ledger, Roster};
pub use verb::{Order, Verb, Words};
pub use warrior::{Strength, Warrior, WarriorId};

const GAME: &str = "warriors";

#[cfg(test)]
mod tests;
