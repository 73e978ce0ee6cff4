//! Slots: the places where saves are kept.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use tiltyard_patterns::{Problem, text};

/// The place for a NAME or a PATH.
#[derive(Debug, Clone)]
pub struct Slot {
    pub path: PathBuf,
    /// The saves folder is made when first needed, but no other.
    pub is_named: bool,
}

impl Slot {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), is_named: false }
    }

    pub fn named(folder: &Path, name: &str) -> Self {
        Self { path: folder.join(format!("{name}.json")), is_named: true }
    }

    /// A problem with what is kept here.
    pub fn problem(&self, cause: impl Display) -> Problem {
        Problem::new(cause).in_file(self.path.display())
    }

    pub fn unwritable(&self, error: &io::Error) -> Problem {
        self.problem(format_args!("cannot save: {error}"))
    }
}

/// The name under which the save called `name` is kept for the time with this `number`, from 1.
pub fn kept_name(name: impl Display, number: impl Display) -> String {
    format!("{name}.kept-{number}")
}

/// Refuses a name that Windows would take for a device, a drive or a hidden stream.
pub(super) fn check_windows_name(name: &str) -> Result<(), Problem> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    let cause = if name.contains(['<', '>', ':', '"', '|', '?', '*']) {
        "has one of < > : \" | ? *, which no file's name may have on Windows"
    } else if ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem)
        || port.is_some_and(|number| number.parse().is_ok_and(char::is_numeric))
    {
        "is that of a device on Windows"
    } else {
        return Ok(());
    };
    Err(Problem::new(format!("the name {} {cause}", text::quoted(name))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_takes_no_device_and_no_stream_as_a_name() {
        for name in ["nul", "NUL.old", "aux ", "Com1", "lpt\u{b9}", "a:b", "what?"] {
            assert!(check_windows_name(name).is_err(), "{name}");
        }
        for name in ["null", "com", "com10", "my.nul", "a b"] {
            assert_eq!(check_windows_name(name), Ok(()));
        }
    }
}
