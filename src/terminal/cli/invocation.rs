//! What a command line asks for.

use std::path::PathBuf;

use anstream::ColorChoice;
use clap_complete::Shell;
use tiltyard_patterns::engine::KindSpec;

use crate::session::Preferences;
use crate::session::calls::Form;
use crate::session::flags::Flags;
use crate::session::host::Showing;
use crate::{Cycles, Level, Pattern};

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
    pub kind: KindSpec,
    pub flags: Flags,
    pub file: Option<Target>,
    pub cycles: Option<Cycles>,
    pub experiment: Option<Experiment>,
}

pub struct Experiment {
    pub runs: u64,
    pub vary: Vec<Vary>,
    pub jobs: Option<usize>,
    pub csv: Option<Target>,
}

/// One setting, and the values to compare.
#[derive(Clone)]
pub struct Vary {
    pub setting: &'static str,
    pub values: Vec<String>,
}

/// A file, or `-` for standard input or output.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Standard,
    File(PathBuf),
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
    pub events_level: Option<Level>,
    pub xray: Vec<Pattern>,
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
        let text = if [self.options.events.as_ref(), csv].contains(&Some(&Target::Standard)) {
            None
        } else {
            Some(if is_quiet { Level::Summary } else { Level::Info })
        };
        Showing { text, xray: self.options.xray.clone(), is_full_screen: false }
    }
}
