//! The save format: the whole world as one JSON document, written without looking inside any game.

mod read;
mod skim;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use read::{LoadError, is_save, read, unused_plugins};
pub use skim::skim;
pub use write::write;

const FORMAT: &str = "tiltyard";
const VERSION: u64 = 1;

/// `G` is `&dyn Game` on the way out and `Box<dyn Game>` on the way in.
#[derive(Serialize, Deserialize)]
struct Save<G> {
    format: String,
    version: u64,
    plugins: BTreeSet<String>,
    active: Option<String>,
    games: BTreeMap<String, SavedGame<G>>,
}

#[derive(Serialize, Deserialize)]
struct SavedGame<G> {
    /// The names of the extensions that the game was started with, by extension point.
    content: BTreeMap<String, Vec<String>>,
    state: G,
}

#[cfg(test)]
mod tests;
