//! Parses the command line into an [`Invocation`], so that no other module needs clap's matches.

mod grammar;
mod parse;

use std::path::{Path, PathBuf};

use anstream::ColorChoice;
use clap_complete::Shell;
use tiltyard_patterns::engine::{FlagArgument, GameKind, SettingValues};
use tiltyard_patterns::trace::PatternSet;
use tiltyard_session::commands::flags::{Flags, WITHOUT, split_names};
use tiltyard_session::host::DisplayOptions;
use tiltyard_session::xray::CallsFormat;
use tiltyard_session::{ExitStatus, Preferences};

use crate::{Cycles, Level, Problem, Problems, text};

pub use grammar::{PROGRAM, completions, reserve_names};
pub use parse::{find_color_flag, parse, parse_color};

/// A parsed command line.
#[derive(Default)]
pub struct Invocation {
    pub command: Command,
    pub options: Options,
}

#[derive(Default)]
pub enum Command {
    #[default]
    Menu,
    /// `load`. The name of the save is in [`Options::load`].
    Resume,
    Game(Box<GameCommand>),
    Saves,
    Explain(Option<String>),
    /// `explain` with `--step` or `--diagram`, and the lesson's name.
    Scene(String, CallsFormat),
    Plugins,
    Completions(Shell),
    /// The text of `--help` or `--version`.
    Print(String),
}

/// A game's subcommand.
pub struct GameCommand {
    pub kind: GameKind,
    pub flags: Flags,
    pub file: Option<Target>,
    /// The output that `--check` names.
    pub check: Option<Target>,
    pub cycles: Option<Cycles>,
    pub experiment: Option<Experiment>,
}

impl GameCommand {
    /// Returns whether standard input is read, either as a file or at the game's prompt.
    pub fn reads_input(&self) -> bool {
        let mut files = self.file.iter().chain(&self.check).peekable();
        let has_prompt =
            files.peek().is_none() && self.cycles.is_none() && self.experiment.is_none();
        has_prompt || files.any(|file| file.file().is_none())
    }
}

/// The flags of an experiment, which `--runs` starts.
pub struct Experiment {
    pub runs: u64,
    pub vary: Vec<Vary>,
    pub jobs: Option<usize>,
    pub csv: Option<Target>,
    pub series: Option<Target>,
    pub is_tournament: bool,
    pub resumes: bool,
    /// Whether the first seed came from `--seed` and is not random.
    pub has_seed: bool,
    /// The command line as it was typed, without the program's name.
    pub args: Vec<String>,
}

impl Experiment {
    /// Returns whether `--resume` could read back everything that this experiment writes.
    pub fn can_resume(&self) -> bool {
        matches!(self.csv, Some(Target::File(_))) && self.series != Some(Target::Standard)
    }
}

/// A file, or `-` for standard input or output.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Standard,
    File(PathBuf),
}

impl Target {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Standard => None,
            Self::File(path) => Some(path),
        }
    }
}

impl From<PathBuf> for Target {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "-" { Self::Standard } else { Self::File(path) }
    }
}

/// The flags that apply to any command.
#[derive(Debug, Default)]
pub struct Options {
    pub preferences: Preferences,
    pub load: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub saves: Option<PathBuf>,
    pub events: Option<Target>,
    pub series: Option<Target>,
    pub events_level: Option<Level>,
    pub xray: PatternSet,
    pub color: ColorChoice,
}

impl Invocation {
    /// Returns what the displays show at the start.
    pub fn display_options(&self) -> DisplayOptions {
        let (cycles, experiment) = match &self.command {
            Command::Game(game) => (game.cycles, game.experiment.as_ref()),
            _ => (None, None),
        };
        let csv = experiment.and_then(|experiment| experiment.csv.as_ref());
        let is_quiet =
            self.options.preferences.is_quiet && cycles.is_some() && experiment.is_none();
        let data = [self.options.events.as_ref(), self.options.series.as_ref(), csv];
        let text = if data.contains(&Some(&Target::Standard)) {
            None
        } else {
            Some(if is_quiet { Level::Summary } else { Level::Info })
        };
        DisplayOptions { text, xray: self.options.xray, is_full_screen: false }
    }
}

/// Something that `--vary` can change between runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    Setting(&'static str),
    Without,
}

impl Parameter {
    pub fn name(self) -> &'static str {
        match self {
            Self::Setting(name) => name,
            Self::Without => WITHOUT,
        }
    }

    /// Returns a copy of `values` in which this parameter is set to `value`.
    pub fn apply(self, value: &str, values: &SettingValues) -> SettingValues {
        let mut values = values.clone();
        match self {
            Self::Setting(name) => _ = values.given.insert(name, value.into()),
            Self::Without => values.without.extend(split_names(value)),
        }
        values
    }
}

/// One `--vary FLAG=A,B,..`: a parameter, and the values to compare as they were typed.
#[derive(Clone)]
pub struct Vary {
    pub parameter: Parameter,
    pub values: Vec<String>,
}

impl Vary {
    pub fn parse(typed: &str, kind: &GameKind) -> Result<Self, Problem> {
        let (flag, list) = typed
            .split_once('=')
            .ok_or_else(|| Problem::new(format!("{} is not FLAG=A,B,..", text::quoted(typed))))?;
        let flag = flag.trim_start_matches('-');
        let mut known = Vec::new();
        for setting in &kind.settings {
            if matches!(setting.argument, FlagArgument::Value(_)) {
                known.push(Parameter::Setting(setting.name));
            }
        }
        known.push(Parameter::Without);
        let Some(&parameter) = known.iter().find(|known| known.name() == flag) else {
            return Err(Problem::unknown("setting", flag, known.into_iter().map(Parameter::name)));
        };
        Ok(Self { parameter, values: list.split(',').map(|value| value.trim().into()).collect() })
    }
}

/// The reason why a command failed, with its exit status.
pub struct CommandError(pub ExitStatus, pub Problems);

impl CommandError {
    pub fn usage(problems: impl Into<Problems>) -> Self {
        Self(ExitStatus::Usage, problems.into())
    }

    /// Creates the error for a game that cannot start. The status depends on the problems.
    pub fn cannot_start(problems: Problems) -> Self {
        Self(ExitStatus::for_start_failure(&problems), problems)
    }
}

/// An error that is not marked as a usage error has the status [`ExitStatus::Failed`].
impl<P: Into<Problems>> From<P> for CommandError {
    fn from(problems: P) -> Self {
        Self(ExitStatus::Failed, problems.into())
    }
}
