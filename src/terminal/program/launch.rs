//! Validates a game's command and opens its inputs, before any file is written.

use std::path::PathBuf;

use tiltyard_patterns::engine::{GameName, SettingValues, World};
use tiltyard_session::commands::flags::WITHOUT;
use tiltyard_session::commands::menu_entries;
use tiltyard_session::saves::{LoadedSave, Saves};
use tiltyard_session::{FileInput, Submission};

use crate::terminal::cli::{CommandError, GameCommand, Options, Target};
use crate::terminal::console::Console;
use crate::terminal::files::lines::Lines;
use crate::terminal::files::outputs;
use crate::{Problem, Problems};

/// Loads the save that the command line names, if it names one.
pub fn load_world(
    options: &Options,
    saves: &Saves<'_>,
) -> Result<Option<LoadedSave>, CommandError> {
    let Some(name) = &options.load else { return Ok(None) };
    let location = saves.location(name).map_err(CommandError::usage)?;
    Ok(Some(saves.read(location)?))
}

/// Returns the game in the loaded `world` to resume, if there is one. `requested` is the game that
/// the command line would otherwise start.
pub fn resumed_game(
    requested: GameName,
    world: &World,
    values: &SettingValues,
    options: &Options,
) -> Result<Option<GameName>, CommandError> {
    let any_of_its_kind = || world.of_kind(requested.kind).find(|_| requested.variant.is_none());
    let Some(game) = world.get(requested).or_else(any_of_its_kind) else { return Ok(None) };

    // A resumed game takes no seed or settings, except for the settings that select that game.
    let mut problems = Problems::new();
    let seed = options.preferences.seed.map(|_| "seed");
    let without = values.without.first().map(|_| WITHOUT);
    let variant = game.kind.variants.iter().find(|variant| Some(variant.name) == game.name.variant);
    let selecting =
        variant.map(|variant| menu_entries::settings(&game.kind, variant)).unwrap_or_default();
    let given = values.given.iter().filter(|(name, value)| selecting.get(*name) != Some(value));
    let name = game.name;
    let cause =
        format!("the loaded world already holds {name}, which continues with its saved settings");
    for flag in seed.into_iter().chain(without).chain(given.map(|(name, _)| *name)) {
        problems.push(Problem::new(&cause).at(format_args!("--{flag}")));
    }
    problems.finish().map_err(CommandError::usage)?;
    Ok(Some(name))
}

/// Opens the input file that the command line names, or else the game's default file.
pub fn open_file(
    game: &GameCommand,
    options: &Options,
    console: &mut Console,
) -> Result<Option<(PathBuf, Lines)>, Problem> {
    // The full screen and a script's lines each take the place of the default file.
    let plays_script = console.has_script && game.check.is_none();
    let default = game.kind.reads.filter(|_| !options.preferences.is_full_screen && !plays_script);
    match (&game.file, default) {
        (None, None) => Ok(None),
        (Some(target), _) => open(target, console).map(Some),
        (None, Some(default)) => {
            let lines = outputs::open_input(default.as_ref(), None).map_err(|problem| {
                let hint = "name another FILE, or - for standard input; the main menu has a prompt";
                Problem::new(format!("{}; {hint}", problem.cause())).in_file(default)
            });
            Ok(Some((default.into(), lines?)))
        }
    }
}

/// Opens the output that `--check` names.
pub fn open_submission(target: &Target, console: &mut Console) -> Result<Submission, Problem> {
    let (path, mut lines) = open(target, console)?;
    let lines = std::iter::from_fn(move || match lines.next() {
        FileInput::Line(text) => Some(Ok(text.into())),
        FileInput::Skipped(problem) | FileInput::ReadFailed(problem) => Some(Err(problem)),
        _ => None,
    });
    Ok(Submission { file: path.display().to_string(), lines: Box::new(lines) })
}

fn open(target: &Target, console: &mut Console) -> Result<(PathBuf, Lines), Problem> {
    Ok(match target {
        Target::Standard => {
            ("<stdin>".into(), std::mem::replace(&mut console.input, Lines::new(std::io::empty())))
        }
        Target::File(path) => (path.clone(), outputs::open_input(path, None)?),
    })
}
