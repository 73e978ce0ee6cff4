//! Writing a save.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::{FORMAT, Fingerprint, Save, SavedGame, VERSION};
use crate::engine::{Game, GameKind, InPlay, World};
use crate::plugin::Registry;

/// Writes `world` to `out`. The same world always gives the same bytes.
///
/// # Errors
/// If `out` fails, or a game cannot be serialized.
pub fn write(world: &World, registry: &Registry, out: impl Write) -> io::Result<()> {
    write_autosave(world, BTreeSet::new(), registry, out)
}

/// Writes `world`, and lists the earlier states of its games that it `supersedes`.
///
/// # Errors
/// As for [`write`](fn@write).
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
///
/// # Errors
/// As for [`write`](fn@write).
pub fn write_game(game: &InPlay, registry: &Registry, out: impl Write) -> io::Result<()> {
    write_json(&save_of(&[game], Some(game), registry), out)
}

fn save_of<'a>(
    games: &[&'a InPlay],
    active: Option<&InPlay>,
    registry: &Registry,
) -> Save<&'a dyn Game> {
    let key = |game: &InPlay| {
        let is_second =
            games.iter().any(|it| it.name.kind == game.name.kind && it.name < game.name);
        if is_second { game.name.path() } else { game.name.kind.into() }
    };
    Save {
        format: FORMAT.into(),
        version: VERSION,
        plugins: plugins_in(games, registry),
        active: active.map(key),
        games: games.iter().map(|game| (key(game), saved(game))).collect(),
        supersedes: BTreeSet::new(),
    }
}

fn write_json(save: &Save<&dyn Game>, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, save)?;
    out.write_all(b"\n")?;
    out.flush()
}

fn saved(one: &InPlay) -> SavedGame<&dyn Game> {
    let mut content = BTreeMap::<_, Vec<_>>::new();
    for entry in one.content.entries() {
        content.entry(entry.point.into()).or_default().push(entry.name.clone());
    }
    SavedGame { content, state: &*one.game }
}

/// The plugins that provide `games` or their content. No others are needed to load them.
fn plugins_in(games: &[&InPlay], registry: &Registry) -> BTreeSet<String> {
    let kinds = registry.entries().iter().filter(|entry| {
        entry.value::<GameKind>().is_some() && games.iter().any(|it| it.name.kind == entry.name)
    });
    let content = games.iter().flat_map(|game| game.content.entries());
    kinds.chain(content).map(|entry| entry.plugin.into()).collect()
}
