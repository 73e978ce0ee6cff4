//! The save format: the whole world as one JSON document, written without looking inside any game.

mod fingerprint;
mod read;
mod skim;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use fingerprint::Fingerprint;
pub use read::{LoadError, is_save, read, unused_plugins};
pub use skim::{Contents, GameSummary, skim};
pub use write::{write, write_autosave, write_game};

const FORMAT: &str = "tiltyard";
const VERSION: u64 = 1;

/// `G` is `&dyn Game` on the way out and `Box<dyn Game>` on the way in.
#[derive(Serialize, Deserialize)]
struct Save<G> {
    format: String,
    version: u64,
    plugins: BTreeSet<String>,
    active: Option<String>,
    /// A game is under its kind's name. A second game of that kind is under `KIND/OFFER`.
    games: BTreeMap<String, SavedGame<G>>,
    /// In an autosave: earlier states of its games, which it is safe to delete.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    supersedes: BTreeSet<Fingerprint>,
}

/// The kind's name in a key of [`Save::games`].
fn kind_in(key: &str) -> &str {
    key.split_once('/').map_or(key, |(kind, _)| kind)
}

#[derive(Serialize, Deserialize)]
struct SavedGame<G> {
    /// The names of the extensions that the game was started with, by extension point.
    content: BTreeMap<String, Vec<String>>,
    state: G,
}

#[cfg(test)]
mod tests;
