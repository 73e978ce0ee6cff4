//! Skimming a save: what it holds, at the speed of passing over JSON and with no game built.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::read::{LoadError, open};
use crate::engine::{Contents, KindSpec};
use crate::plugin::Registry;

/// What `json` holds. No game checks itself, so a save that skims may still fail to load.
///
/// # Errors
/// If it is no save of this release, or is damaged in its outline.
pub fn skim(json: &[u8], registry: &Registry) -> Result<Contents, LoadError> {
    let save =
        open::<BTreeMap<String, &RawValue>>(json, registry, || serde_json::from_slice(json))?;
    let games = save.games.into_iter().map(|(name, saved)| {
        let skim = KindSpec::named(&name, registry).and_then(|kind| kind.skim);
        let status =
            skim.zip(saved.state.values().next()).and_then(|(skim, state)| skim(state.get()).ok());
        (name, status)
    });
    Ok(Contents(games.collect()))
}
