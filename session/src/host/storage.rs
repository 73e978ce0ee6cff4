//! The interface through which a session reads and writes saves and other files.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use derive_more::Display;
use tiltyard_patterns::{Problem, text};

/// Writes the bytes of a save.
pub type WriteSave<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Takes a save that is about to be replaced, and returns the reason to keep it, if there is one.
pub type ReasonToKeep<'a> = &'a dyn Fn(&[u8]) -> Option<String>;

/// Returns the reason to keep the oldest of several saves, if there is one. It is called while no
/// other program can change them.
pub type ReasonToKeepOldest<'a> = &'a dyn Fn(&dyn Storage) -> Option<String>;

/// The new path of an old file that was kept, and the reason.
#[derive(Display)]
#[display("what was here {reason}, so it is kept as {}", path.display())]
pub struct KeptFile {
    pub path: PathBuf,
    pub reason: String,
}

/// Stores saves, and reads the files that settings name.
pub trait Storage {
    /// Returns the folder of the named saves.
    fn folder(&self) -> &Path;

    /// Expands a typed path, for example by replacing `~`.
    fn expand(&self, typed: &Path) -> PathBuf;

    /// Returns the names of the named saves, in order.
    fn names(&self) -> io::Result<Vec<String>>;

    /// Returns when `location` was written, formatted for people, or `None` if it is empty.
    fn date(&self, location: &SaveLocation) -> Option<String>;

    /// Returns whether `location` holds a save, even a damaged one.
    fn holds_save(&self, location: &SaveLocation) -> bool;

    /// Returns the text of a save, in UTF-8.
    fn read(&self, location: &SaveLocation) -> io::Result<Vec<u8>>;

    /// Writes a save atomically. It never overwrites a file that is not a save. If
    /// `reason_to_keep` returns a reason, the old save is moved elsewhere.
    fn write(
        &mut self,
        location: &SaveLocation,
        content: WriteSave<'_>,
        reason_to_keep: ReasonToKeep<'_>,
    ) -> io::Result<Option<KeptFile>>;

    /// Moves each save in `locations` to the next location, and writes the first. If
    /// `reason_to_keep` returns a reason, the last save is moved elsewhere and not deleted.
    fn rotate(
        &mut self,
        locations: &[SaveLocation],
        content: WriteSave<'_>,
        reason_to_keep: ReasonToKeepOldest<'_>,
    ) -> io::Result<Option<KeptFile>>;

    /// Appends `lines` to a small text file atomically, creating the file if necessary.
    fn append_lines(&mut self, location: &SaveLocation, lines: &str) -> Result<(), Problem>;

    /// Returns the message for an autosave, in place of the one that names files and commands.
    fn autosave_message(&self) -> Option<&'static str> {
        None
    }

    /// Returns a location outside the saves folder, for a game that would otherwise be lost.
    fn fallback_location(&mut self) -> Option<SaveLocation>;

    /// Reads a small text file. Line endings become `\n`, and invalid bytes become U+FFFD.
    fn read_text(&self, path: &Path) -> Result<String, Problem>;
}

/// Where a save is stored. The player gives either a name or a path.
#[derive(Debug, Clone)]
pub struct SaveLocation {
    pub path: PathBuf,
    /// Whether it is in the saves folder, which is the only folder that is created on demand.
    pub is_named: bool,
}

impl SaveLocation {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), is_named: false }
    }

    pub fn named(folder: &Path, name: &str) -> Self {
        Self { path: folder.join(format!("{name}.json")), is_named: true }
    }

    pub fn problem(&self, cause: impl Display) -> Problem {
        Problem::new(cause).in_file(self.path.display())
    }

    pub fn write_error(&self, error: &io::Error) -> Problem {
        self.problem(format_args!("cannot save: {error}"))
    }
}

/// Returns the name for a kept copy of the save called `name`. Copies are numbered from 1.
pub fn kept_name(name: impl Display, number: impl Display) -> String {
    format!("{name}.kept-{number}")
}

/// Rejects a name that Windows would treat as a device, a drive or a hidden stream.
pub(crate) fn check_windows_name(name: &str) -> Result<(), Problem> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    let cause = if name.contains(['<', '>', ':', '"', '|', '?', '*']) {
        "contains one of < > : \" | ? *, which Windows does not allow"
    } else if ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem)
        || port.is_some_and(|number| number.parse().is_ok_and(char::is_numeric))
    {
        "is reserved for a device on Windows"
    } else {
        return Ok(());
    };
    Err(Problem::new(format!("the name {} {cause}", text::quoted(name))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn device_and_stream_names_are_rejected_on_windows() {
        for name in ["nul", "NUL.old", "aux ", "Com1", "lpt\u{b9}", "a:b", "what?"] {
            assert!(check_windows_name(name).is_err(), "{name}");
        }
        for name in ["null", "com", "com10", "my.nul", "a b"] {
            assert_eq!(check_windows_name(name), Ok(()));
        }
    }
}
