//! The save format, and how it is written. A save is the whole world as one JSON document.

mod read;
mod summary;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

pub use read::{LoadError, is_save, read, unused_plugins};
use serde::{Deserialize, Serialize};
pub use summary::{Fingerprint, GameSummary, SaveContents, summarise};

use super::{Game, GameInstance, GameKind, World};
use crate::plugin::Registry;

const FORMAT: &str = "tiltyard";
const VERSION: u64 = 1;

/// A save file. `G` is `&dyn Game` for writing, and `Box<dyn Game>` or raw JSON for reading.
#[derive(Serialize, Deserialize)]
struct Save<G> {
    format: String,
    version: u64,
    plugins: BTreeSet<String>,
    active: Option<String>,
    /// The key is the kind's name. Further games of the same kind use `KIND/VARIANT`.
    games: BTreeMap<String, SavedGame<G>>,
    /// In an autosave: earlier states of its games. Saves of those states can safely be deleted.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    supersedes: BTreeSet<Fingerprint>,
}

/// Returns the kind's name from a key of [`Save::games`].
fn kind_in(key: &str) -> &str {
    key.split_once('/').map_or(key, |(kind, _)| kind)
}

#[derive(Serialize, Deserialize)]
struct SavedGame<G> {
    /// The names of the extensions that the game was started with, by extension point.
    content: BTreeMap<String, Vec<String>>,
    state: G,
}

/// Writes `world` to `out`. The same world always produces the same bytes.
pub fn write(world: &World, registry: &Registry, out: impl Write) -> io::Result<()> {
    write_autosave(world, BTreeSet::new(), registry, out)
}

/// Writes `world`, and lists the earlier states of its games that it `supersedes`.
pub fn write_autosave(
    world: &World,
    supersedes: BTreeSet<Fingerprint>,
    registry: &Registry,
    out: impl Write,
) -> io::Result<()> {
    let games: Vec<_> = world.games().collect();
    write_json(&Save { supersedes, ..save_of(&games, world.active(), registry) }, out)
}

/// Writes a save that holds only `game`.
pub fn write_game(game: &GameInstance, registry: &Registry, out: impl Write) -> io::Result<()> {
    write_json(&save_of(&[game], Some(game), registry), out)
}

fn save_of<'a>(
    games: &[&'a GameInstance],
    active: Option<&GameInstance>,
    registry: &Registry,
) -> Save<&'a dyn Game> {
    let key = |game: &GameInstance| {
        let is_second =
            games.iter().any(|other| other.name.kind == game.name.kind && other.name < game.name);
        if is_second { game.name.path() } else { game.name.kind.into() }
    };
    Save {
        format: FORMAT.into(),
        version: VERSION,
        plugins: required_plugins(games, registry),
        active: active.map(key),
        games: games.iter().map(|game| (key(game), saved_game(game))).collect(),
        supersedes: BTreeSet::new(),
    }
}

fn write_json(save: &Save<&dyn Game>, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, save)?;
    out.write_all(b"\n")?;
    out.flush()
}

fn saved_game(instance: &GameInstance) -> SavedGame<&dyn Game> {
    let mut content = BTreeMap::<_, Vec<_>>::new();
    for entry in instance.content.entries() {
        content.entry(entry.point.into()).or_default().push(entry.name.clone());
    }
    SavedGame { content, state: &*instance.game }
}

/// Returns the plugins that provide `games` or their extensions. Loading needs no others.
fn required_plugins(games: &[&GameInstance], registry: &Registry) -> BTreeSet<String> {
    let kinds = registry.entries().iter().filter(|entry| {
        entry.value::<GameKind>().is_some() && games.iter().any(|game| game.name.kind == entry.name)
    });
    let content = games.iter().flat_map(|game| game.content.entries());
    kinds.chain(content).map(|entry| entry.plugin.into()).collect()
}

#[cfg(test)]
mod tests;
