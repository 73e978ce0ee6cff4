//! Skimming a save: finding out what it holds, without building any game.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use serde_json::value::RawValue;

use super::Fingerprint;
use super::read::{LoadError, find_kind, open};
use crate::engine::GameName;
use crate::engine::world::describe;
use crate::plugin::Registry;
use crate::support::Problems;

/// What a save holds.
#[derive(Debug, Default)]
pub struct Contents {
    /// Its games.
    pub games: Vec<GameSummary>,
    /// In an autosave: earlier states of these games.
    pub supersedes: BTreeSet<Fingerprint>,
}

/// One game in a save.
#[derive(Debug)]
pub struct GameSummary {
    /// Its name.
    pub name: GameName,
    /// Its status, if that is known without loading it.
    pub status: Option<String>,
    /// The fingerprint of its state.
    pub state: Fingerprint,
}

/// Returns what `json` holds. No game checks itself, so the save may still fail to load.
///
/// # Errors
/// If it is no save of this release, or is damaged in its outline.
pub fn skim(json: &[u8], registry: &Registry) -> Result<Contents, LoadError> {
    let save = open::<&RawValue>(json, registry, || serde_json::from_slice(json))?;
    let games = save.games.iter().map(|(key, saved)| {
        let (kind, state) = (find_kind(key, registry)?, saved.state.get());
        let summary = kind.skim.and_then(|skim| {
            let tagged: BTreeMap<String, &RawValue> = serde_json::from_str(state).ok()?;
            skim(tagged.values().next()?.get()).ok()
        });
        let (status, offer) = summary.unzip();
        let name = kind.named_by(offer.flatten());
        Ok(GameSummary { name, status, state: Fingerprint::of_json(state) })
    });
    Ok(Contents { games: games.collect::<Result<_, Problems>>()?, supersedes: save.supersedes })
}

impl Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&describe(self.games.iter().map(GameSummary::to_string)))
    }
}

impl Display for GameSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.status {
            Some(status) => write!(f, "{} ({status})", self.name),
            None => self.name.fmt(f),
        }
    }
}
