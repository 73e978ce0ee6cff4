//! Reads a save. The file may have been edited, so everything in it is validated.

use std::any::Any;
use std::collections::BTreeSet;

use serde::Deserialize;
use serde_ignored::Path;
use serde_path_to_error::Segment;

use super::{FORMAT, Save, SavedGame, VERSION, kind_in};
use crate::engine::{Game, GameInstance, GameKind, World};
use crate::plugin::{Entry, Registry};
use crate::support::{Problem, Problems, text};

/// The reason why a save cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("not a Tiltyard save")]
    NotASave,
    #[error("written by a newer Tiltyard: its format is version {0}, and this one reads {VERSION}")]
    Newer(u64),
    #[error("needs the plugin {}, which this program does not have", .0.join(" and the plugin "))]
    MissingPlugins(Vec<String>),
    #[error("damaged: {0}")]
    Damaged(#[from] Problems),
}

/// The fields that decide whether this program can read the rest of a save.
#[derive(Deserialize)]
struct Header<Version, Plugins> {
    format: Option<String>,
    version: Version,
    plugins: Plugins,
}

type Versioned = Header<u64, Option<serde_json::Value>>;

/// A field that may be absent, or have any type.
type Ignored = Option<serde::de::IgnoredAny>;

/// Returns whether `json` is a save, even a damaged one or one from another release.
pub fn is_save(json: &[u8]) -> bool {
    json.starts_with(format!("{{\"format\":\"{FORMAT}\"").as_bytes())
        || serde_json::from_slice::<Header<Ignored, Ignored>>(json)
            .is_ok_and(|header| header.format.as_deref() == Some(FORMAT))
}

/// Builds a new world from `json`. Also returns the paths of any unknown keys, which are ignored.
pub fn read(json: &[u8], registry: &Registry) -> Result<(World, Vec<String>), LoadError> {
    let mut unknown_keys = Vec::new();
    let save: Save<Box<dyn Game>> = parse_checked(json, registry, || {
        // Validating UTF-8 once is much faster than validating each string.
        let text = str::from_utf8(json).map_err(serde::de::Error::custom)?;
        let mut reader = serde_json::Deserializer::from_str(text);
        let save =
            serde_ignored::deserialize(&mut reader, |path| unknown_keys.push(format_path(&path)))?;
        reader.end().map(|()| save)
    })?;
    let (mut world, mut active) = (World::default(), None);
    for (key, saved) in save.games {
        let is_point = |point: &str| registry.entries().iter().any(|entry| entry.point == point);
        let unknown = saved.content.keys().filter(|point| !is_point(point));
        unknown_keys.extend(unknown.map(|point| format!("games.{key}.content.{point}")));
        let game = restore_game(&key, find_kind(&key, registry)?, saved, registry)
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
        Some(_) if active.is_some_and(|name| world.activate(name)) => Ok((world, unknown_keys)),
        None if world.active().is_none() => Ok((world, unknown_keys)),
        _ => Err(damaged("active", "must name one of the games in the save")),
    }
}

/// Calls `parse`, and checks that this program supports the save's version and has its plugins.
pub(super) fn parse_checked<'a, G: Deserialize<'a>>(
    json: &'a [u8],
    registry: &Registry,
    parse: impl FnOnce() -> serde_json::Result<Save<G>>,
) -> Result<Save<G>, LoadError> {
    let save = parse().map_err(|error| {
        check_header(json, registry).err().unwrap_or_else(|| locate_error::<Save<G>>(json, error))
    })?;
    check_version(Some(&save.format), save.version)?;
    check_plugins(&save.plugins, registry)?;
    Ok(save)
}

/// Formats a path for an error message, such as `games.ants.hills[0].name`.
fn format_path(path: &Path<'_>) -> String {
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}[{index}]", format_path(parent)),
        Path::Map { parent: Path::Root, key } => key.clone(),
        Path::Map { parent, key } => format!("{}.{key}", format_path(parent)),
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => format_path(parent),
    }
}

/// Returns the plugins with extensions that a game in `world` was started without.
pub fn unused_plugins(world: &World, registry: &Registry) -> BTreeSet<&'static str> {
    let is_unused = |entry: &&Entry| {
        let mut games = entry.game.into_iter().flat_map(|kind| world.of_kind(kind));
        games.any(|game| !has_extension(&game.content, entry.point, &entry.name))
    };
    registry.entries().iter().filter(is_unused).map(|entry| entry.plugin).collect()
}

/// Checks whether a file failed to parse for a more specific reason than damage.
fn check_header(json: &[u8], registry: &Registry) -> Result<(), LoadError> {
    // A newer format may have changed everything except its name and its version.
    let header: Versioned = serde_json::from_slice(json).map_err(|error| {
        let is_json = serde_json::from_slice::<Ignored>(json).is_ok();
        let is_not_an_object = json.trim_ascii_start().first().is_some_and(|&first| first != b'{');
        if is_not_an_object || (is_json && !is_save(json)) {
            LoadError::NotASave
        } else {
            locate_error::<Versioned>(json, error)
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
        _ => Err(LoadError::NotASave),
    }
}

fn check_plugins(plugins: &BTreeSet<String>, registry: &Registry) -> Result<(), LoadError> {
    let missing = plugins.iter().filter(|name| !registry.has_plugin(name));
    let missing: Vec<_> = missing.map(|name| text::quoted(name)).collect();
    if missing.is_empty() { Ok(()) } else { Err(LoadError::MissingPlugins(missing)) }
}

/// Adds the path in `json` to `error`. Tracking paths is slow, so it is done in this second parse.
fn locate_error<'a, T: Deserialize<'a>>(json: &'a [u8], error: serde_json::Error) -> LoadError {
    if error.is_eof() {
        let cause =
            format!("the file ends unexpectedly after {}", text::counted(json.len(), "byte"));
        return LoadError::Damaged(Problem::new(cause).into());
    }
    let reader = &mut serde_json::Deserializer::from_slice(json);
    match serde_path_to_error::deserialize::<_, T>(reader) {
        Err(located) if located.path().iter().any(|step| !matches!(step, Segment::Unknown)) => {
            // serde_json reports an extra key next to a type tag as a syntax error.
            if error.is_syntax() && serde_json::from_slice::<Ignored>(json).is_ok() {
                let (line, column) = (error.line(), error.column());
                let cause = "expected exactly one key here, which names a type";
                let cause = format_args!("{cause} (line {line}, column {column})");
                return damaged(located.path(), cause);
            }
            damaged(located.path(), error)
        }
        _ => LoadError::Damaged(Problem::new(error).into()),
    }
}

/// Returns the kind of the game that is saved under `key`.
pub(super) fn find_kind<'a>(key: &str, registry: &'a Registry) -> Result<&'a GameKind, Problems> {
    let found = registry.catalogue().find(kind_in(key));
    Ok(found.map_err(|problem| problem.at(format_args!("games.{key}")))?.kind())
}

fn restore_game(
    key: &str,
    kind: &GameKind,
    saved: SavedGame<Box<dyn Game>>,
    registry: &Registry,
) -> Result<GameInstance, Problems> {
    let content = kind.content(registry).filtered(|entry| {
        saved.content.get(entry.point).is_some_and(|names| names.contains(&entry.name))
    });
    let mut problems = Problems::new();
    for (point, names) in &saved.content {
        for name in names {
            let cause = format_args!("no plugin has registered {}", text::quoted(name));
            let field = format_args!("content.{point}");
            problems.require(has_extension(&content, point, name), field, cause);
        }
    }
    let state: &dyn Any = &*saved.state;
    problems.require(state.type_id() == kind.game_type, "state", "belongs to another game");
    let cause = format_args!("must be under '{}'", kind.name);
    problems.require(kind_in(key) == kind.name, "state", cause);
    problems.finish()?;
    GameInstance::resume(kind.clone(), saved.state, content)
        .map_err(|problems| problems.at("state"))
}

fn has_extension(content: &Registry, point: &str, name: &str) -> bool {
    content.entries().iter().any(|entry| entry.point == point && entry.name == name)
}

fn damaged(path: impl std::fmt::Display, cause: impl std::fmt::Display) -> LoadError {
    LoadError::Damaged(Problem::new(cause).at(path).into())
}
