//! The autosaves: their names, what they hold, and which of them can be deleted.

use std::collections::BTreeSet;

use tiltyard_patterns::engine::save::{self, Contents, Fingerprint, LoadError};
use tiltyard_patterns::plugin::Registry;

use super::host::Storage;
use super::slot::{Slot, kept_name};

/// The newest first.
pub(super) const NAMES: [&str; 5] =
    ["autosave", "autosave-1", "autosave-2", "autosave-3", "autosave-4"];

/// Kept autosaves are never deleted, so only this many of the newest are searched for games.
const MAX_KEPT_SEARCHED: usize = 10;

pub(super) fn slots(storage: &dyn Storage) -> [Slot; 5] {
    NAMES.map(|name| Slot::named(storage.folder(), name))
}

pub(super) fn newest(storage: &dyn Storage) -> Option<Slot> {
    slots(storage).into_iter().find(|slot| storage.date(slot).is_some())
}

/// The names of the autosaves and of the most recently kept ones, the newest first.
pub(super) fn recent_names(storage: &dyn Storage) -> Vec<String> {
    let [.., oldest] = NAMES;
    let prefix = kept_name(oldest, "");
    let names = storage.names().unwrap_or_default();
    let numbers: BTreeSet<u32> =
        names.iter().filter_map(|name| name.strip_prefix(&prefix)?.parse().ok()).collect();
    let kept = numbers.iter().rev().take(MAX_KEPT_SEARCHED).map(|number| kept_name(oldest, number));
    NAMES.map(String::from).into_iter().chain(kept).collect()
}

/// What the save in `slot` holds, if it can be read.
pub(super) fn contents(
    slot: &Slot,
    storage: &dyn Storage,
    registry: &Registry,
) -> Option<Contents> {
    save::skim(&storage.read(slot).ok()?, registry).ok()
}

/// The states that a save makes redundant: those of its games, and the earlier ones that it lists.
fn covered_states(contents: &Contents) -> impl Iterator<Item = Fingerprint> {
    contents.games.iter().map(|game| game.state).chain(contents.supersedes.iter().copied())
}

/// Says why the oldest autosave must not be deleted, if it must not. `covered` has the states
/// that the autosave which is about to be written makes redundant.
pub(super) fn reason_to_keep_oldest(
    mut covered: BTreeSet<Fingerprint>,
    storage: &dyn Storage,
    registry: &Registry,
) -> Option<String> {
    let [newer @ .., oldest] = slots(storage);
    for contents in newer.iter().filter_map(|slot| contents(slot, storage, registry)) {
        covered.extend(covered_states(&contents));
    }
    let old = storage.read(&oldest).unwrap_or_default();
    reason_to_keep(&old, registry, |game| covered.contains(&game.state))
}

/// Says why the save `old` must not be lost, unless each of its games `can_be_lost`.
pub(super) fn reason_to_keep(
    old: &[u8],
    registry: &Registry,
    can_be_lost: impl Fn(&save::GameSummary) -> bool,
) -> Option<String> {
    match save::skim(old, registry) {
        Ok(mut contents) => {
            contents.games.retain(|game| !can_be_lost(game));
            (!contents.games.is_empty()).then(|| format!("holds {contents}"))
        }
        Err(LoadError::Newer(_)) => Some("is of a newer format".into()),
        Err(LoadError::MissingPlugins(_)) => Some("needs other plugins".into()),
        Err(_) => Some("cannot be read".into()),
    }
}

/// The recent autosaves that are worth showing, by name, each with the games that make it so.
///
/// A game is left out if its state is `covered`, or a newer autosave covers it. Of the kept
/// autosaves, only the newest game of each name is shown.
pub(super) fn with_other_games(
    mut covered: BTreeSet<Fingerprint>,
    storage: &dyn Storage,
    registry: &Registry,
) -> Vec<(String, Contents)> {
    let (mut found, mut shown_games) = (Vec::new(), BTreeSet::new());
    for name in recent_names(storage) {
        let slot = Slot::named(storage.folder(), &name);
        let Some(mut contents) = contents(&slot, storage, registry) else { continue };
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
