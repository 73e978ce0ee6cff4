//! What the saves hold, so that no game drops out of sight or is written over unawares.

use std::collections::BTreeSet;

use tiltyard_patterns::engine::save::{LoadError, skim};
use tiltyard_patterns::engine::{Contents, World};
use tiltyard_patterns::plugin::Registry;

use super::host::Storage;
use super::slot::Slot;

/// Games, by name.
pub(super) type Games = BTreeSet<String>;

pub(super) fn games_in(world: &World) -> Games {
    world.games().map(|one| one.kind.name.into()).collect()
}

/// Why the save `old` must not give way to others that hold only these `games`.
pub(super) fn reason_to_keep(old: &[u8], games: &Games, registry: &Registry) -> Option<String> {
    match skim(old, registry) {
        Ok(Contents(mut lacking)) => {
            lacking.retain(|name, _| !games.contains(name));
            (!lacking.is_empty()).then(|| format!("holds {}", Contents(lacking)))
        }
        Err(LoadError::Newer(_)) => Some("is of a newer format".into()),
        Err(LoadError::MissingPlugins(_)) => Some("needs other plugins".into()),
        Err(_) => Some("cannot be read".into()),
    }
}

/// Each of the autosaves called `names` that holds a game which neither `known` nor a newer one
/// does. Those games are added to `known`.
pub(super) fn further_games(
    names: &[impl AsRef<str>],
    known: &mut Games,
    storage: &dyn Storage,
    registry: &Registry,
) -> Vec<(String, Contents)> {
    let further = names.iter().map(AsRef::as_ref).filter_map(|name| {
        let json = storage.read(&Slot::named(storage.folder(), name)).ok()?;
        let contents = skim(&json, registry).ok()?;
        let before = known.len();
        known.extend(contents.0.keys().cloned());
        (known.len() > before).then(|| (name.into(), contents))
    });
    further.collect()
}
