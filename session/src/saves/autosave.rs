//! The autosaves: their names, what they hold, and which of them can be deleted.
//!
//! [`Saves::close`](super::Saves::close) writes one when the player quits.

use std::collections::BTreeSet;

use tiltyard_patterns::engine::save::{self, Fingerprint, LoadError, SaveContents};
use tiltyard_patterns::plugin::Registry;

use crate::host::{SaveLocation, Storage, kept_name};

/// The names of the autosaves, newest first.
pub(crate) const NAMES: [&str; 5] =
    ["autosave", "autosave-1", "autosave-2", "autosave-3", "autosave-4"];

/// Kept autosaves are never deleted, so only this many of the newest are searched for games.
const MAX_KEPT_SEARCHED: usize = 10;

pub(crate) fn locations(storage: &dyn Storage) -> [SaveLocation; 5] {
    NAMES.map(|name| SaveLocation::named(storage.folder(), name))
}

pub(crate) fn newest(storage: &dyn Storage) -> Option<SaveLocation> {
    locations(storage).into_iter().find(|location| storage.date(location).is_some())
}

/// Returns the names of the autosaves and of the most recently kept ones, newest first.
pub(crate) fn recent_names(storage: &dyn Storage) -> Vec<String> {
    let [.., oldest] = NAMES;
    let prefix = kept_name(oldest, "");
    let names = storage.names().unwrap_or_default();
    let numbers: BTreeSet<u32> =
        names.iter().filter_map(|name| name.strip_prefix(&prefix)?.parse().ok()).collect();
    let kept = numbers.iter().rev().take(MAX_KEPT_SEARCHED).map(|number| kept_name(oldest, number));
    NAMES.map(String::from).into_iter().chain(kept).collect()
}

/// Returns a summary of the save in `location`, if it can be read.
pub(crate) fn contents(
    location: &SaveLocation,
    storage: &dyn Storage,
    registry: &Registry,
) -> Option<SaveContents> {
    save::summarise(&storage.read(location).ok()?, registry).ok()
}

/// Returns the states that a save makes redundant: its games' states, and earlier ones that it
/// lists.
fn covered_states(contents: &SaveContents) -> impl Iterator<Item = Fingerprint> {
    contents.games.iter().map(|game| game.state).chain(contents.supersedes.iter().copied())
}

/// Returns the reason to keep the oldest autosave, if there is one. `covered` holds the states that
/// the new autosave makes redundant.
pub(crate) fn reason_to_keep_oldest(
    mut covered: BTreeSet<Fingerprint>,
    storage: &dyn Storage,
    registry: &Registry,
) -> Option<String> {
    let [newer @ .., oldest] = locations(storage);
    for contents in newer.iter().filter_map(|location| contents(location, storage, registry)) {
        covered.extend(covered_states(&contents));
    }
    let old = storage.read(&oldest).unwrap_or_default();
    reason_to_keep(&old, registry, |game| covered.contains(&game.state))
}

/// Returns the reason to keep the save `old`, or `None` if all its games are redundant.
pub(crate) fn reason_to_keep(
    old: &[u8],
    registry: &Registry,
    is_redundant: impl Fn(&save::GameSummary) -> bool,
) -> Option<String> {
    match save::summarise(old, registry) {
        Ok(mut contents) => {
            contents.games.retain(|game| !is_redundant(game));
            (!contents.games.is_empty()).then(|| format!("holds {contents}"))
        }
        Err(LoadError::Newer(_)) => Some("has a newer format".into()),
        Err(LoadError::MissingPlugins(_)) => Some("needs other plugins".into()),
        Err(_) => Some("cannot be read".into()),
    }
}

/// Returns the name of each recent autosave that is worth showing, with the games to show for it.
///
/// A game is left out if its state is in `covered`, or if a newer autosave covers it. Among the
/// kept autosaves, only the newest game of each name is shown.
pub(crate) fn with_other_games(
    mut covered: BTreeSet<Fingerprint>,
    storage: &dyn Storage,
    registry: &Registry,
) -> Vec<(String, SaveContents)> {
    let (mut found, mut shown_games) = (Vec::new(), BTreeSet::new());
    for name in recent_names(storage) {
        let location = SaveLocation::named(storage.folder(), &name);
        let Some(mut contents) = contents(&location, storage, registry) else { continue };
        let states: Vec<_> = covered_states(&contents).collect();
        contents.games.retain(|game| {
            !covered.contains(&game.state)
                && (shown_games.insert(game.name) || NAMES.contains(&name.as_str()))
        });
        covered.extend(states);
        if !contents.games.is_empty() {
            found.push((name, contents));
        }
    }
    found
}
