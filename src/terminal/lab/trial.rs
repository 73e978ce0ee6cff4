//! A trial: one finished run of an experiment.

use std::io::{self, Seek};

use tempfile::SpooledTempFile;
use tiltyard_patterns::engine::Outcome;

use super::checksum;
use crate::terminal::spreadsheet::Sheet;

/// A larger recording waits for its turn in a temporary file.
const MAX_BYTES_IN_MEMORY: usize = 1 << 20;

pub(super) struct Trial {
    /// Its place in the design.
    pub number: u64,
    pub cycles: u64,
    pub has_ended: bool,
    /// A panic may have left none.
    pub outcome: Option<Outcome>,
    pub panic: Option<Panic>,
    pub series: Option<Recording>,
}

impl Trial {
    /// A trial before its first cycle.
    pub fn unplayed(number: u64, outcome: Option<Outcome>) -> Self {
        Self { number, cycles: 0, has_ended: false, outcome, panic: None, series: None }
    }
}

pub(super) struct Panic {
    /// Who forfeits the game, if the panic was a contender's.
    pub contender: Option<String>,
    /// On one line.
    pub message: String,
}

/// A trial's figures in each cycle, as CSV.
pub(super) struct Recording {
    pub heading: Vec<String>,
    pub rows: SpooledTempFile,
    /// A hash of the rows.
    pub hash: u64,
}

impl Recording {
    pub fn new(heading: Vec<String>, rows: Sheet<SpooledTempFile>) -> io::Result<Self> {
        let mut rows = rows.finish()?;
        rows.rewind()?;
        let hash = checksum::of_stream(&mut rows)?;
        rows.rewind()?;
        Ok(Self { heading, rows, hash })
    }

    /// An empty sheet for the rows.
    pub fn sheet() -> Sheet<SpooledTempFile> {
        Sheet::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY))
    }
}
