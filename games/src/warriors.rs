//! The warriors game: a file of commands creates warriors and makes them fight.
//!
//! A plugin can add a [`Verb`], which parses a command into an [`Order`]. Orders change the
//! [`Roster`], and can store their own data in a [`Ledger`]. A plugin can also add a [`Dialect`]:
//! an optional set of verbs, which may replace existing ones.

mod dialect;
mod events;
mod game;
mod orders;
pub(crate) mod plugin;
mod roster;
mod verb;
mod warrior;

pub use dialect::Dialect;
pub use roster::{Ledger, Roster};
pub use verb::{Order, Verb, Words};
pub use warrior::{Name, Strength, Warrior, WarriorId};

const GAME: &str = "warriors";

#[cfg(test)]
mod tests;
