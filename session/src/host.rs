//! What a host supplies: time and seeds, storage, and displays.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{Patterns, Tape};
use tiltyard_patterns::{Bus, Level, Pattern, Problem, Seed};

use super::script::Cue;
use super::slot::Slot;

// ANCHOR: host
pub trait Host {
    /// The time since some fixed moment. It paces snapshots, and never changes a game.
    fn now(&self) -> Duration;

    /// A seed for a game that was given none.
    fn fresh_seed(&self) -> Seed;

    /// Something that gives the output of each command in one lesson, in order.
    fn demonstrator(&self) -> Box<dyn FnMut(&str) -> String + '_>;

    /// Has a lesson's scene performed at a desk of its own, with this `registry`. Its output goes nowhere.
    fn perform(
        &self,
        script: &[Cue],
        pattern: Pattern,
        registry: &Registry,
    ) -> Result<Tape, Problem>;
}
// ANCHOR_END: host

/// Writes the bytes of a save.
pub type Content<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Given a save that is about to be replaced, says why it must not be lost, if it must not.
pub type Keeps<'a> = &'a dyn Fn(&[u8]) -> Option<String>;

/// Says why the oldest of several saves must not be lost, if it must not. It is called while no
/// other program can change them.
pub type KeepsOldest<'a> = &'a dyn Fn(&dyn Storage) -> Option<String>;

/// Where an old file went, and why.
pub struct Kept {
    pub path: PathBuf,
    pub reason: String,
}

impl Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "what was here {}, so it is kept as {}", self.reason, self.path.display())
    }
}

/// Where saves are kept, and where the files are that settings name.
pub trait Storage {
    /// Where named saves live.
    fn folder(&self) -> &Path;

    /// What a typed path stands for, as with a `~` in it.
    fn expand(&self, typed: &Path) -> PathBuf;

    /// The named saves, in order.
    fn names(&self) -> io::Result<Vec<String>>;

    /// When `slot` was written, as people read it. `None` if there is nothing in it.
    fn date(&self, slot: &Slot) -> Option<String>;

    /// Whether `slot` holds a save, even a damaged one.
    fn holds_save(&self, slot: &Slot) -> bool;

    /// A save's text, in UTF-8.
    fn read(&self, slot: &Slot) -> io::Result<Vec<u8>>;

    /// Writes a save whole or not at all, and over nothing but a save. That one is kept elsewhere
    /// if `keeps` gives a reason.
    fn write(
        &mut self,
        slot: &Slot,
        content: Content<'_>,
        keeps: Keeps<'_>,
    ) -> io::Result<Option<Kept>>;

    /// Writes the first of `slots`, and moves what each held to the next. What drops off the end
    /// is kept elsewhere if `keeps` gives a reason.
    fn push(
        &mut self,
        slots: &[Slot],
        content: Content<'_>,
        keeps: KeepsOldest<'_>,
    ) -> io::Result<Option<Kept>>;

    /// Adds `lines` to a small text file, whole or not at all. The file is made if it is not there.
    fn add_lines(&mut self, slot: &Slot, lines: &str) -> Result<(), Problem>;

    /// How the player gets the latest autosave back.
    fn way_back(&self) -> &'static str {
        "'continue' at the main menu resumes it"
    }

    /// Some place outside the folder, for a game that would otherwise be lost.
    fn spare_slot(&mut self) -> Option<Slot>;

    /// A small file's text, with lines that end in `\n`. Invalid bytes are replaced by U+FFFD.
    fn read_text(&self, path: &Path) -> Result<String, Problem>;
}

/// What is to be shown just now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Showing {
    /// The last level that is shown as text. `None` while data takes the text's place.
    pub text: Option<Level>,
    pub xray: Patterns,
    pub is_full_screen: bool,
}

impl Default for Showing {
    fn default() -> Self {
        Self { text: Some(Level::Info), xray: Patterns::default(), is_full_screen: false }
    }
}

/// The names that hosts give their observers. No plugin's may have one.
pub const DISPLAYS: [&str; 6] = ["text", "errors", "log", "json", "screen", "recorder"];

/// The host's observers.
pub trait Displays {
    /// Puts on the bus those that `showing` calls for, in place of any from before.
    ///
    /// It fails, and changes nothing, only if it cannot go into full screen.
    fn attach(&mut self, showing: Showing, bus: &mut Bus) -> Result<(), Problem>;

    /// Gives up an observer that has failed. `None` if that has been done before.
    fn lose(&mut self, observer: &str) -> Option<Loss>;
}

/// Where a failed observer wrote to.
pub struct Loss {
    pub stream: String,
    /// Whether that is the main output, without which there is no point in going on.
    pub is_vital: bool,
}
