//! A trial, which is one finished run of an experiment, and its figures for `--series`.

use std::io::{self, Seek};

use tempfile::SpooledTempFile;
use tiltyard_patterns::engine::Outcome;
use tiltyard_session::output::events::Figures;

use super::design::Design;
use super::row::hash_stream;
use crate::terminal::files::spreadsheet::CsvWriter;
use crate::{Game, Problem, Seed};

/// A recording larger than this is moved to a temporary file.
const MAX_BYTES_IN_MEMORY: usize = 1 << 20;

pub struct Trial {
    /// The trial's number in the design.
    pub number: u64,
    pub cycles: u64,
    pub has_ended: bool,
    /// The outcome, which may be missing after a panic.
    pub outcome: Option<Outcome>,
    pub panic: Option<Panic>,
    pub series: Option<Recording>,
}

impl Trial {
    pub fn unplayed(number: u64, outcome: Option<Outcome>) -> Self {
        Self { number, cycles: 0, has_ended: false, outcome, panic: None, series: None }
    }
}

pub struct Panic {
    /// The contender that caused the panic and forfeits the game, if any.
    pub contender: Option<String>,
    /// The panic's message, on one line.
    pub message: String,
}

/// A trial's figures in each cycle, as CSV.
pub struct Recording {
    pub heading: Vec<String>,
    pub rows: SpooledTempFile,
    pub hash: u64,
}

impl Recording {
    pub fn new(heading: Vec<String>, rows: CsvWriter<SpooledTempFile>) -> io::Result<Self> {
        let mut rows = rows.finish()?;
        rows.rewind()?;
        let hash = hash_stream(&mut rows)?;
        rows.rewind()?;
        Ok(Self { heading, rows, hash })
    }

    pub fn sheet() -> CsvWriter<SpooledTempFile> {
        CsvWriter::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY))
    }
}

/// Records one trial's figures in each cycle, followed by the values of the varied flags.
pub struct SeriesRecorder<'a> {
    seed: Seed,
    varied: &'a [(&'static str, String)],
    heading: Vec<String>,
    rows: CsvWriter<SpooledTempFile>,
}

impl<'a> SeriesRecorder<'a> {
    pub fn new(design: &'a Design, trial: u64) -> Self {
        let (seed, varied) = (design.seed(trial), &design.variant(trial).varied);
        Self { seed, varied, heading: Vec::new(), rows: Recording::sheet() }
    }

    pub fn record(&mut self, game: &dyn Game, cycle: u64) -> Result<(), Problem> {
        let table = Figures { game, seed: Some(self.seed), cycle }.table();
        if self.heading.is_empty() {
            self.heading.extend_from_slice(table.heading());
            self.heading.extend(self.varied.iter().map(|(name, _)| (*name).into()));
        }
        let varied = self.varied.iter().map(|(_, value)| value);
        let mut rows = table.rows().map(|row| row.iter().chain(varied.clone()));
        rows.try_for_each(|row| self.rows.row(row.map(String::as_str)))
            .map_err(|error| temporary_file_error(&error))
    }

    pub fn finish(self) -> Result<Recording, Problem> {
        Recording::new(self.heading, self.rows).map_err(|error| temporary_file_error(&error))
    }
}

fn temporary_file_error(error: &io::Error) -> Problem {
    Problem::new(format!("cannot write to a temporary file: {error}")).at("--series")
}
