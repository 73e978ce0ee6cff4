//! Reading a save, which trusts nothing in it.

use std::any::Any;
use std::collections::BTreeSet;

use serde::Deserialize;
use serde_ignored::Path;
use serde_path_to_error::Segment;

use super::{FORMAT, Save, SavedGame, VERSION, kind_in};
use crate::engine::{Game, GameKind, InPlay, World};
use crate::factory::catalogue;
use crate::plugin::{Entry, Registry};
use crate::support::{Problem, Problems, text};

/// Why a save does not load.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It is some other file.
    #[error("not a Tiltyard save")]
    Foreign,
    /// A later release wrote it.
    #[error("written by a newer Tiltyard: its format is version {0}, and this one reads {VERSION}")]
    Newer(u64),
    /// It needs plugins that this program lacks.
    #[error("needs the plugin {}, which this program does not have", .0.join(" and the plugin "))]
    MissingPlugins(Vec<String>),
    /// It was cut short or wrongly edited.
    #[error("damaged: {0}")]
    Damaged(#[from] Problems),
}

/// What decides whether the rest can be understood.
#[derive(Deserialize)]
struct Header<Version, Plugins> {
    format: Option<String>,
    version: Version,
    plugins: Plugins,
}

type Versioned = Header<u64, Option<serde_json::Value>>;

/// A field that may be absent, or of any shape.
type Unread = Option<serde::de::IgnoredAny>;

/// Whether `json` is meant as a save, be it damaged or from another release.
pub fn is_save(json: &[u8]) -> bool {
    json.starts_with(format!("{{\"format\":\"{FORMAT}\"").as_bytes())
        || serde_json::from_slice::<Header<Unread, Unread>>(json)
            .is_ok_and(|header| header.format.as_deref() == Some(FORMAT))
}

/// Builds a new world from `json`, and gives it with the places of any keys that mean nothing.
/// The caller's own world is not touched, whatever happens.
///
/// # Errors
/// Why the save cannot be played.
pub fn read(json: &[u8], registry: &Registry) -> Result<(World, Vec<String>), LoadError> {
    let mut strays = Vec::new();
    let save: Save<Box<dyn Game>> = open(json, registry, || {
        // Checking the text once is far quicker than checking each string in it.
        let text = str::from_utf8(json).map_err(serde::de::Error::custom)?;
        let mut reader = serde_json::Deserializer::from_str(text);
        let save = serde_ignored::deserialize(&mut reader, |path| strays.push(place(&path)))?;
        reader.end().map(|()| save)
    })?;
    let (mut world, mut active) = (World::default(), None);
    for (key, saved) in save.games {
        let is_point = |point: &str| registry.entries().iter().any(|entry| entry.point == point);
        let unknown = saved.content.keys().filter(|point| !is_point(point));
        strays.extend(unknown.map(|point| format!("games.{key}.content.{point}")));
        let game = revive(&key, find_kind(&key, registry)?, saved, registry)
            .map_err(|problems| problems.at(format_args!("games.{key}")))?;
        if world.get(game.name).is_some() {
            let cause = format_args!("the save holds two games of {}", game.name);
            return Err(damaged(format_args!("games.{key}"), cause));
        }
        if save.active.as_ref() == Some(&key) {
            active = Some(game.name);
        }
        world.insert(game);
    }
    match save.active {
        Some(_) if active.is_some_and(|name| world.activate(name)) => Ok((world, strays)),
        None if world.active().is_none() => Ok((world, strays)),
        _ => Err(damaged("active", "must name one of the games in the save")),
    }
}

/// The save that `parse` makes of `json`, if this program can understand it.
pub(super) fn open<'a, G: Deserialize<'a>>(
    json: &'a [u8],
    registry: &Registry,
    parse: impl FnOnce() -> serde_json::Result<Save<G>>,
) -> Result<Save<G>, LoadError> {
    let save = parse().map_err(|error| {
        check_header(json, registry).err().unwrap_or_else(|| placed::<Save<G>>(json, error))
    })?;
    check_version(Some(&save.format), save.version)?;
    check_plugins(&save.plugins, registry)?;
    Ok(save)
}

/// A path as problems give it, such as `games.ants.hills[0].name`.
fn place(path: &Path<'_>) -> String {
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}[{index}]", place(parent)),
        Path::Map { parent: Path::Root, key } => key.clone(),
        Path::Map { parent, key } => format!("{}.{key}", place(parent)),
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => place(parent),
    }
}

/// The plugins with content that a game in `world` was started without, and so does not use.
pub fn unused_plugins(world: &World, registry: &Registry) -> BTreeSet<&'static str> {
    let is_unused = |entry: &&Entry| {
        let mut games = entry.game.into_iter().flat_map(|kind| world.of_kind(kind));
        games.any(|game| !has(&game.content, entry.point, &entry.name))
    };
    registry.entries().iter().filter(is_unused).map(|entry| entry.plugin).collect()
}

/// Looks for a better reason than damage why a file could not be read.
fn check_header(json: &[u8], registry: &Registry) -> Result<(), LoadError> {
    // A newer format may have changed anything but its name and its version.
    let header: Versioned = serde_json::from_slice(json).map_err(|error| {
        let is_json = serde_json::from_slice::<Unread>(json).is_ok();
        let is_no_object = json.trim_ascii_start().first().is_some_and(|&first| first != b'{');
        if is_no_object || (is_json && !is_save(json)) {
            LoadError::Foreign
        } else {
            placed::<Versioned>(json, error)
        }
    })?;
    check_version(header.format.as_deref(), header.version)?;
    let plugins = BTreeSet::deserialize(header.plugins.unwrap_or_default());
    check_plugins(&plugins.map_err(|error| damaged("plugins", error))?, registry)
}

fn check_version(format: Option<&str>, version: u64) -> Result<(), LoadError> {
    match (format, version) {
        (Some(FORMAT), VERSION) => Ok(()),
        (Some(FORMAT), 0) => Err(damaged("version", "there is no version 0")),
        (Some(FORMAT), newer) => Err(LoadError::Newer(newer)),
        _ => Err(LoadError::Foreign),
    }
}

fn check_plugins(plugins: &BTreeSet<String>, registry: &Registry) -> Result<(), LoadError> {
    let missing = plugins.iter().filter(|name| !registry.has_plugin(name));
    let missing: Vec<_> = missing.map(|name| text::quoted(name)).collect();
    if missing.is_empty() { Ok(()) } else { Err(LoadError::MissingPlugins(missing)) }
}

/// `error` with its place in `json`, which is looked for only once reading a `T` has failed.
fn placed<'a, T: Deserialize<'a>>(json: &'a [u8], error: serde_json::Error) -> LoadError {
    if error.is_eof() {
        let cause = format!("it is cut short after {}", text::counted(json.len(), "byte"));
        return LoadError::Damaged(Problem::new(cause).into());
    }
    let again = &mut serde_json::Deserializer::from_slice(json);
    match serde_path_to_error::deserialize::<_, T>(again) {
        Err(placed) if placed.path().iter().any(|step| !matches!(step, Segment::Unknown)) => {
            // serde_json takes a key beside a tag for bad syntax.
            if error.is_syntax() && serde_json::from_slice::<Unread>(json).is_ok() {
                let (line, column) = (error.line(), error.column());
                let cause = "one key must stand here, which names a kind, and no other beside it";
                return damaged(
                    placed.path(),
                    format_args!("{cause} (line {line}, column {column})"),
                );
            }
            damaged(placed.path(), error)
        }
        _ => LoadError::Damaged(Problem::new(error).into()),
    }
}

/// The kind of the game that is saved under `key`.
pub(super) fn find_kind<'a>(key: &str, registry: &'a Registry) -> Result<&'a GameKind, Problems> {
    let found = catalogue(registry).find(kind_in(key));
    Ok(found.map_err(|problem| problem.at(format_args!("games.{key}")))?.kind())
}

fn revive(
    key: &str,
    kind: &GameKind,
    saved: SavedGame<Box<dyn Game>>,
    registry: &Registry,
) -> Result<InPlay, Problems> {
    let content = kind.content(registry).filtered(|entry| {
        saved.content.get(entry.point).is_some_and(|names| names.contains(&entry.name))
    });
    let mut problems = Problems::new();
    for (point, names) in &saved.content {
        for name in names {
            let cause = format_args!("no plugin has registered {}", text::quoted(name));
            problems.require(has(&content, point, name), format_args!("content.{point}"), cause);
        }
    }
    let state: &dyn Any = &*saved.state;
    problems.require(state.type_id() == kind.state, "state", "belongs to another game");
    problems.require(
        kind_in(key) == kind.name,
        "state",
        format_args!("must be under '{}'", kind.name),
    );
    problems.finish()?;
    InPlay::resume(kind.clone(), saved.state, content).map_err(|problems| problems.at("state"))
}

fn has(content: &Registry, point: &str, name: &str) -> bool {
    content.entries().iter().any(|entry| entry.point == point && entry.name == name)
}

fn damaged(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> LoadError {
    LoadError::Damaged(Problem::new(cause).at(place).into())
}
