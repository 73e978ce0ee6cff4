//! What a command line asks for.

use std::path::{Path, PathBuf};

use anstream::ColorChoice;
use clap_complete::Shell;
use tiltyard_patterns::engine::GameKind;
use tiltyard_patterns::trace::Patterns;
use tiltyard_session::Preferences;
use tiltyard_session::calls::Form;
use tiltyard_session::flags::Flags;
use tiltyard_session::host::Showing;

use super::vary::Vary;
use crate::{Cycles, Level};

#[derive(Default)]
pub struct Invocation {
    pub command: Command,
    pub options: Options,
}

#[derive(Default)]
pub enum Command {
    #[default]
    Menu,
    /// `load`. Its save is in [`Options::load`].
    Resume,
    Game(Box<GameCommand>),
    Saves,
    Explain(Option<String>),
    /// A lesson's scene, by the lesson's name.
    Scene(String, Form),
    Plugins,
    Completions(Shell),
    /// Help or the version.
    Print(String),
}

pub struct GameCommand {
    pub kind: GameKind,
    pub flags: Flags,
    pub file: Option<Target>,
    /// The output that `--check` names.
    pub check: Option<Target>,
    pub cycles: Option<Cycles>,
    pub experiment: Option<Experiment>,
}

pub struct Experiment {
    pub runs: u64,
    pub vary: Vec<Vary>,
    pub jobs: Option<usize>,
    pub csv: Option<Target>,
    pub series: Option<Target>,
    pub is_tournament: bool,
    pub resumes: bool,
    /// Whether the first seed was given, and not drawn.
    pub has_seed: bool,
    /// The command line as it was typed, without the program's name.
    pub args: Vec<String>,
}

impl Experiment {
    /// Whether a later run could read back all that this one writes.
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

#[derive(Debug, Default)]
pub struct Options {
    pub preferences: Preferences,
    pub load: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub saves: Option<PathBuf>,
    pub events: Option<Target>,
    pub series: Option<Target>,
    pub events_level: Option<Level>,
    pub xray: Patterns,
    pub color: ColorChoice,
}

impl Invocation {
    /// What is shown at first.
    pub fn showing(&self) -> Showing {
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
        Showing { text, xray: self.options.xray, is_full_screen: false }
    }
}
