//! Slots: the places where saves are kept.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::Problem;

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
}
