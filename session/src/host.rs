//! The interface between a session and its host, which is the program that runs it. A host provides
//! a [`Host`], a [`Storage`] and [`Displays`], and sends each [`Input`].

mod cue;
pub mod memory;
mod protocol;
mod storage;

use std::num::NonZeroU64;
use std::time::Duration;

use tiltyard_patterns::engine::{CycleCounter, GameKind};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{PatternSet, StepLog};
use tiltyard_patterns::{Bus, Cycles, Level, Pattern, Problem, Seed};

pub use self::cue::Cue;
pub use self::protocol::{
    FileInput, Input, LINE_TOO_LONG, MAX_LINE_BYTES, Progress, ScreenState, Wait,
};
pub(crate) use self::storage::check_windows_name;
pub use self::storage::{
    KeptFile, ReasonToKeep, ReasonToKeepOldest, SaveLocation, Storage, WriteSave, kept_name,
};

pub trait Host {
    /// Returns the time since a fixed moment. It schedules snapshots, and never affects a game.
    fn now(&self) -> Duration;

    /// Returns a seed for a game that was started without one.
    fn new_seed(&self) -> Seed;

    /// Returns a function that runs one lesson's example commands in order and returns their
    /// output.
    fn example_runner(&self) -> Box<dyn FnMut(&str) -> String + '_>;

    /// Runs a lesson's scene in a separate session with this `registry`, discarding its output.
    ///
    /// A scene must make the same calls in every host, because a quiz may ask about any step. So
    /// its observers are always `text`, `errors` and `json`.
    fn run_scene(
        &self,
        script: &[Cue],
        pattern: Pattern,
        registry: &Registry,
    ) -> Result<StepLog, Problem>;
}

/// What the displays should currently show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DisplayOptions {
    /// The most detailed level that is shown as text. `None` if data is written instead of text.
    pub text: Option<Level>,
    pub xray: PatternSet,
    pub is_full_screen: bool,
}

impl Default for DisplayOptions {
    fn default() -> Self {
        Self { text: Some(Level::Info), xray: PatternSet::default(), is_full_screen: false }
    }
}

/// The names of the hosts' observers. A plugin's observer cannot use them.
pub const HOST_OBSERVERS: [&str; 6] = ["text", "errors", "log", "json", "screen", "recorder"];

/// The host's observers.
pub trait Displays {
    /// Attaches the observers that `options` requires, replacing any that were attached before.
    ///
    /// It fails only if it cannot enter full screen, and then it changes nothing.
    fn attach(&mut self, options: DisplayOptions, bus: &mut Bus) -> Result<(), Problem>;

    /// Stops using an observer that has failed. Returns `None` if that was already done.
    fn remove_failed(&mut self, observer: &str) -> Option<FailedStream>;
}

pub struct FailedStream {
    pub stream: String,
    /// Whether it is the main output, without which there is no reason to continue.
    pub is_main_output: bool,
}

/// The player's options for starting and running games.
#[derive(Debug, Clone)]
pub struct Preferences {
    /// The seed for any game that is started without its own.
    pub seed: Option<Seed>,
    /// The maximum number of cycles for `run all`.
    pub max_cycles: u64,
    /// The number of cycles between pictures. `None` shows the state only at the end of a run.
    pub show_every: Option<NonZeroU64>,
    /// Whether a run shows only its summary.
    pub is_quiet: bool,
    /// Whether each game opens in full screen.
    pub is_full_screen: bool,
    /// Whether the host is a terminal. If not, help leaves out what only a terminal can do.
    pub is_terminal: bool,
    /// The names of the content, of any game, to leave out of new games.
    pub without: Vec<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            seed: None,
            max_cycles: 1_000_000,
            show_every: Some(NonZeroU64::MIN),
            is_quiet: false,
            is_full_screen: false,
            is_terminal: true,
            without: Vec::new(),
        }
    }
}

impl Preferences {
    pub(crate) fn text_level_in_run(&self, usual: Option<Level>) -> Option<Level> {
        if self.is_quiet { usual.min(Some(Level::Summary)) } else { usual }
    }

    /// Returns the names in [`without`](Self::without) that apply to a game of this `kind`.
    pub(crate) fn excluded_content(&self, kind: &GameKind, registry: &Registry) -> Vec<String> {
        let applies =
            |name: &&String| registry.content_of(kind.name).any(|entry| entry.has_name(name));
        self.without.iter().filter(applies).cloned().collect()
    }

    pub fn run(&self, cycles: Cycles) -> CycleCounter {
        CycleCounter::up_to(match cycles {
            Cycles::UpTo(limit) => limit,
            _ => self.max_cycles,
        })
    }
}
