//! The checks between a game's command and its session. Nothing is written until all have passed.

use std::path::PathBuf;

use tiltyard_patterns::engine::{GameName, InPlay, Values, World};
use tiltyard_session::flags::WITHOUT;
use tiltyard_session::saves::{Loaded, Saves};
use tiltyard_session::{Afterwards, LINE_TOO_LONG, Launch, Status, Submission, offers};

use super::cli::{GameCommand, Options, Target};
use super::console::Console;
use super::feeder::Feeder;
use super::lines::{self, Line, Lines};
use super::outputs;
use crate::{Problem, Problems};

/// Why a command cannot be performed.
pub(super) struct Refusal(pub Status, pub Problems);

impl Refusal {
    pub fn usage(problems: impl Into<Problems>) -> Self {
        Self(Status::Usage, problems.into())
    }

    pub fn failed(problems: impl Into<Problems>) -> Self {
        Self(Status::Failed, problems.into())
    }

    pub fn of_game(problems: Problems) -> Self {
        Self(Status::of_refusal(&problems), problems)
    }
}

/// Reads the world that the command line names, if it names one.
pub(super) fn first_world(options: &Options, saves: &Saves<'_>) -> Result<Option<Loaded>, Refusal> {
    let Some(name) = &options.load else { return Ok(None) };
    let slot = saves.slot(name).map_err(Refusal::usage)?;
    saves.read(slot).map(Some).map_err(Refusal::failed)
}

/// The game of the loaded `world` that goes on, if there is one. `requested` is the game that the
/// command line would start.
pub(super) fn resumed_game(
    requested: GameName,
    world: &World,
    values: &Values,
    options: &Options,
) -> Result<Option<GameName>, Refusal> {
    let any_of_its_kind = || world.of_kind(requested.kind).find(|_| requested.offer.is_none());
    let Some(game) = world.get(requested).or_else(any_of_its_kind) else { return Ok(None) };
    refuse_settings(game, values, options)?;
    Ok(Some(game.name))
}

/// A game that goes on from a save takes no seed, and only the settings that select it.
fn refuse_settings(game: &InPlay, values: &Values, options: &Options) -> Result<(), Refusal> {
    let mut problems = Problems::new();
    let seed = options.preferences.seed.map(|_| "seed");
    let without = values.without.first().map(|_| WITHOUT);
    let offer = game.kind.offers.iter().find(|offer| Some(offer.name) == game.name.offer);
    let selecting = offer.map(|offer| offers::settings(&game.kind, offer)).unwrap_or_default();
    let given = values.given.iter().filter(|(name, value)| selecting.get(*name) != Some(value));
    for flag in seed.into_iter().chain(without).chain(given.map(|(name, _)| *name)) {
        let cause =
            format!("the loaded world already holds {}, which goes on as it was", game.name);
        problems.push(Problem::new(cause).at(format_args!("--{flag}")));
    }
    problems.finish().map_err(Refusal::usage)
}

/// Opens the file that the command line names, or else the game's usual one.
pub(super) fn open_file(
    game: &GameCommand,
    options: &Options,
    console: &mut Console,
) -> Result<Option<(PathBuf, Feeder)>, Problem> {
    // In full screen, a game that reads a file needs none.
    let usual = game.kind.reads.filter(|_| !options.preferences.is_full_screen);
    let (path, lines) = match (&game.file, usual) {
        (None, None) => return Ok(None),
        (Some(target), _) => open(target, console)?,
        (None, Some(usual)) => {
            let lines = outputs::open_input(usual.as_ref(), None).map_err(|problem| {
                let ways = "name another FILE, or - for standard input; the main menu has a prompt";
                Problem::new(format!("{}; {ways}", problem.cause())).in_file(usual)
            });
            (usual.into(), lines?)
        }
    };
    Ok(Some((path, Feeder::new(lines))))
}

/// Opens the output that `--check` names.
pub(super) fn open_submission(
    target: &Target,
    console: &mut Console,
) -> Result<Submission, Problem> {
    let (path, mut lines) = open(target, console)?;
    let lines = std::iter::from_fn(move || match lines.next().transpose()? {
        Ok(Line::Text(text)) => Some(Ok(text.into())),
        Ok(Line::TooLong) => Some(Err(Problem::new(LINE_TOO_LONG))),
        Err(error) => Some(Err(lines::unreadable(&error))),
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

/// What the session is to do with the game, once it has fed it any `file`.
pub(super) fn plan(
    game: GameCommand,
    values: Values,
    resumed: Option<GameName>,
    file: Option<PathBuf>,
    theirs: Option<Submission>,
    options: &Options,
) -> Launch {
    let afterwards = match game.cycles {
        Some(cycles) => Afterwards::Run(cycles),
        None if file.is_some() && !options.preferences.is_full_screen => Afterwards::Stop,
        None => Afterwards::Play,
    };
    Launch { kind: game.kind, values, resumed, file, theirs, afterwards }
}
