//! Writing a save.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{FORMAT, Save, SavedGame, VERSION};
use crate::engine::{Game, GameKind, InPlay, World};
use crate::plugin::Registry;

/// Writes `world` to `out`. The same world always gives the same bytes.
///
/// # Errors
/// If `out` fails, or a game cannot be serialized.
pub fn write(world: &World, registry: &Registry, mut out: impl Write) -> io::Result<()> {
    let save = Save {
        format: FORMAT.into(),
        version: VERSION,
        plugins: plugins_in(world, registry).map(str::to_owned).collect(),
        active: world.active().map(|active| active.kind.name.into()),
        games: world.games().map(|one| (one.kind.name.into(), saved(one))).collect(),
    };
    serde_json::to_writer(&mut out, &save)?;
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

/// The plugins that gave `world` a game or content. No others are needed to load it.
fn plugins_in<'a>(world: &'a World, registry: &'a Registry) -> impl Iterator<Item = &'static str> {
    let games = registry
        .entries()
        .iter()
        .filter(|entry| entry.value::<GameKind>().is_some() && world.get(&entry.name).is_some());
    games.chain(world.games().flat_map(|one| one.content.entries())).map(|entry| entry.plugin)
}
