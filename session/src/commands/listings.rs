//! The lists that the session shows: help, plugins and saves.

use std::error::Error;
use std::time::Duration;

use tiltyard_patterns::engine::{GameInstance, Help, save};
use tiltyard_patterns::plugin::{Entry, Registry};
use tiltyard_patterns::support::text::printable;
use tiltyard_patterns::{Extension, ObserverKind, Problem, Scene, Table, Tint, text};

use super::{CALLS, DIAGRAM, REWIND, available_replay_words};
use crate::host::{DisplayOptions, Host, SaveLocation, Storage};

/// After this long, the list of saves only skims the remaining files.
const MAX_CHECK_TIME: Duration = Duration::from_millis(300);
const MAX_CHECKED_BYTES: usize = 64 << 20;

/// The syntax and meaning of each command. A game that has `undo` and `redo` lists them itself.
const COMMON_HELP: [(&str, &str); 4] = [
    ("state", "show the state of the game"),
    ("xray on|off|PATTERN", "show the design patterns at work"),
    ("save [NAME]", "save every game in progress"),
    ("load [NAME]", "load a saved world"),
];
const TERMINAL_HELP: [(&str, &str); 2] = [
    ("menu", "go to the main menu; the game stays in progress"),
    ("help, quit", "show this help; exit"),
];
const WATCH_HELP: (&str, &str) = ("watch", "continue in full screen");
const SHOW_HELP: (&str, &str) =
    ("show every N", "show the state every N cycles of a run; 0 means only at the end");
const REPLAY_HELP: [(&str, (&str, &str)); 3] = [
    (REWIND, ("rewind [N]", "go back N cycles, or one")),
    (CALLS, ("calls [PATTERN]", "step through the calls of the last line or cycle")),
    (DIAGRAM, ("diagram [PATTERN]", "write them as a Mermaid sequence diagram")),
];

fn table_of<'a>(entries: impl Iterator<Item = &'a Entry>) -> Table {
    let mut table = Table::default();
    for Entry { point, name, about, .. } in entries {
        table.row(Tint::Plain, [&format!("  {point}"), name, about]);
    }
    table
}

/// Lists what plugins have registered for `game`, and the observers of every game.
pub fn content(registry: &Registry, game: &str) -> Scene {
    with_content(Scene::new(), registry.content_of(game), registry)
}

fn with_content<'a>(
    scene: Scene,
    content: impl Iterator<Item = &'a Entry>,
    registry: &'a Registry,
) -> Scene {
    let observers = registry.entries().iter().filter(|entry| entry.point == ObserverKind::POINT);
    let mut all = content.chain(observers).peekable();
    if all.peek().is_none() {
        return scene;
    }
    scene.tinted_line("Registered by plugins:", Tint::Strong).table(table_of(all))
}

/// Returns the help for a game's prompt.
pub(crate) fn help(
    active: &GameInstance,
    registry: &Registry,
    options: DisplayOptions,
    is_terminal: bool,
) -> Scene {
    let Help { entries: game_entries, mut notes, terminal_notes, .. } = active.game.help();
    let mut entries: Vec<_> =
        game_entries.iter().map(|(form, meaning)| (&**form, &**meaning)).collect();
    let available = available_replay_words(active, registry);
    let replay = REPLAY_HELP.into_iter().filter(|(word, _)| available.contains(word));
    entries.extend(replay.map(|(_, help)| help).chain(COMMON_HELP));
    if is_terminal {
        entries.extend(active.kind.is_stepped.then_some(SHOW_HELP));
        entries.extend((!options.is_full_screen).then_some(WATCH_HELP));
        entries.extend(TERMINAL_HELP);
        notes = terminal_notes.append(notes);
    } else {
        // Only a terminal can open a file by its name.
        entries.retain(|(form, _)| !form.ends_with(" FILE"));
    }
    let mut table = Table::default();
    for (form, meaning) in entries {
        table.row(Tint::Plain, [format!("  {form}"), meaning.into()]);
    }
    let commands = Scene::new().tinted_line("Commands:", Tint::Strong).table(table);
    with_content(commands.append(notes), active.content.entries().iter(), registry)
}

pub fn plugins(registry: &Registry) -> Scene {
    let mut all: Vec<_> = registry.entries().iter().collect();
    all.sort_by_key(|entry| entry.plugin);
    all.chunk_by(|a, b| a.plugin == b.plugin).fold(Scene::new(), |scene, entries| {
        scene.tinted_line(entries[0].plugin, Tint::Strong).table(table_of(entries.iter().copied()))
    })
}

/// Lists each named save with its date and contents.
///
/// Only loading a save checks it fully. That can be slow, so very large saves are only skimmed, and
/// so are all the remaining saves once the time limit has passed.
pub fn saves(
    storage: &dyn Storage,
    registry: &Registry,
    host: &dyn Host,
) -> Result<Scene, Problem> {
    let folder = storage.folder();
    let names = storage
        .names()
        .map_err(|error| Problem::new(format!("cannot read: {error}")).in_file(folder.display()))?;
    if names.is_empty() {
        let none = format!("There are no saves in {}.", folder.display());
        return Ok(Scene::new().line(printable(&none)));
    }
    let mut table = Table::new(["name", "saved", "contents"]);
    let (start, mut skimmed) = (host.now(), 0);
    let mut describe = |location: &SaveLocation| -> Result<String, Box<dyn Error>> {
        let json = storage.read(location)?;
        if json.len() <= MAX_CHECKED_BYTES && host.now() < start + MAX_CHECK_TIME {
            return Ok(save::read(&json, registry)?.0.status());
        }
        Ok(save::summarise(&json, registry).inspect(|_| skimmed += 1)?.to_string())
    };
    for name in names {
        let location = SaveLocation::named(folder, &name);
        let date = storage.date(&location).unwrap_or_default();
        let (tint, contents) = match describe(&location) {
            Ok(contents) => (Tint::Plain, contents),
            Err(cause) => (Tint::Bad, format!("cannot load: {cause}").replace('\n', "; ")),
        };
        // A scene may contain tabs, but those in a file's name or text must be escaped.
        table.row(tint, [&name, &date, &contents].map(|cell| printable(cell)));
    }
    let scene = Scene::new().table(table);
    if skimmed == 0 {
        return Ok(scene);
    }
    let skimmed = text::counted(skimmed, "save");
    Ok(scene.line(format_args!(
        "To save time, {skimmed} had only a quick check; 'load' checks a save fully."
    )))
}
