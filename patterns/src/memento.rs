//! Memento: the whole world as one JSON document, written without looking inside any game.

mod restore;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

pub use restore::{LoadError, is_save, restore, unused_plugins};

use crate::game::Game;
use crate::observer::Bus;
use crate::plugin::{Registry, entries};
use crate::world::{InPlay, World};
use crate::xray::Pattern;

const FORMAT: &str = "tiltyard";
const VERSION: u64 = 1;

// ANCHOR: memento
/// A save. `G` is `&dyn Game` on the way out and `Box<dyn Game>` on the way in.
#[derive(Serialize, Deserialize)]
struct Memento<G> {
    format: String,
    version: u64,
    plugins: BTreeSet<String>,
    active: Option<String>,
    games: BTreeMap<String, SavedGame<G>>,
}

#[derive(Serialize, Deserialize)]
struct SavedGame<G> {
    /// The names of the extensions that the game was started with, by extension point.
    content: BTreeMap<String, Vec<String>>,
    state: G,
}
// ANCHOR_END: memento

/// Writes `world` to `out`. The same world always gives the same bytes.
///
/// # Errors
/// If `out` fails, or a game cannot be serialized.
pub fn capture(world: &World, registry: &Registry, mut out: impl Write) -> io::Result<()> {
    let memento = Memento {
        format: FORMAT.into(),
        version: VERSION,
        plugins: plugins_in(world, registry).map(str::to_owned).collect(),
        active: world.active().map(|active| active.kind.name.into()),
        games: world.games().map(|one| (one.kind.name.into(), saved(one))).collect(),
    };
    serde_json::to_writer(&mut out, &memento)?;
    out.write_all(b"\n")?;
    out.flush()
}

/// Shows what a save or a load of `world` took in. `verb` says which it was.
#[track_caller]
pub fn xray(world: &World, verb: &str, bus: &mut Bus) {
    for InPlay { kind, game, content } in world.games() {
        bus.xray(Pattern::Memento, || {
            let extensions = entries(content).len();
            format!("{verb} {} ({}) and {extensions} names of content", kind.name, game.status())
        });
    }
}

fn saved(one: &InPlay) -> SavedGame<&dyn Game> {
    let mut content = BTreeMap::<_, Vec<_>>::new();
    for entry in entries(&one.content) {
        content.entry(entry.point.into()).or_default().push(entry.name.clone());
    }
    SavedGame { content, state: &*one.game }
}

/// The plugins that gave `world` a game or content. No others are needed to load it.
fn plugins_in<'a>(world: &'a World, registry: &'a Registry) -> impl Iterator<Item = &'static str> {
    let games = entries(registry).iter().filter(|entry| {
        entry.value::<crate::game::GameKind>().is_some() && world.get(&entry.name).is_some()
    });
    games.chain(world.games().flat_map(|one| entries(&one.content))).map(|entry| entry.plugin)
}

#[cfg(test)]
mod tests;
