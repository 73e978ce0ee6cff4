//! Summarizes a save without loading its games: their names, statuses and fingerprints.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::hash::{DefaultHasher, Hasher};

use derive_more::Display;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::read::{LoadError, find_kind, parse_checked};
use crate::engine::world::join_games;
use crate::engine::{GameInstance, GameName};
use crate::plugin::Registry;
use crate::support::number::as_text;

#[derive(Debug, Default, Display)]
#[display("{}", join_games(games.iter().map(GameSummary::to_string)))]
pub struct SaveContents {
    pub games: Vec<GameSummary>,
    /// In an autosave: earlier states of these games.
    pub supersedes: BTreeSet<Fingerprint>,
}

#[derive(Debug)]
pub struct GameSummary {
    pub name: GameName,
    /// Its status, if that can be read without loading the game.
    pub status: Option<String>,
    pub state: Fingerprint,
}

/// Summarizes the save in `json`. The games are not validated, so loading it may still fail.
pub fn summarise(json: &[u8], registry: &Registry) -> Result<SaveContents, LoadError> {
    let save = parse_checked::<&RawValue>(json, registry, || serde_json::from_slice(json))?;
    let mut games = Vec::new();
    for (key, saved) in &save.games {
        let (kind, state) = (find_kind(key, registry)?, saved.state.get());
        let summary = kind.read_summary.and_then(|read_summary| {
            let tagged: BTreeMap<String, &RawValue> = serde_json::from_str(state).ok()?;
            read_summary(tagged.values().next()?.get()).ok()
        });
        let (status, variant) = summary.unzip();
        let name = kind.game_name(variant.flatten());
        games.push(GameSummary { name, status, state: Fingerprint::of_json(state) });
    }
    Ok(SaveContents { games, supersedes: save.supersedes })
}

impl Display for GameSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.status {
            Some(status) => write!(f, "{} ({status})", self.name),
            None => self.name.fmt(f),
        }
    }
}

/// A hash of one game's saved state. It shows whether two games are in the same state.
///
/// A later version of Rust may hash differently. Stored fingerprints would then match nothing, so
/// an old autosave would be kept instead of deleted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "as_text")] u64);

impl Fingerprint {
    /// Returns `None` if the game cannot be saved.
    pub fn of(game: &GameInstance) -> Option<Self> {
        serde_json::to_string(&game.game).ok().map(|state| Self::of_json(&state))
    }

    fn of_json(state: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(state.as_bytes());
        Self(hasher.finish())
    }
}
