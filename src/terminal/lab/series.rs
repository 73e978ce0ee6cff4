//! The table behind `--series` in an experiment: each trial's figures in each cycle.

use std::io::{self, Write};

use tempfile::SpooledTempFile;
use tiltyard_patterns::support::scene::cells_of;
use tiltyard_session::figures::Figures;

use super::design::Design;
use super::trial::Recording;
use crate::terminal::spreadsheet::Sheet;
use crate::{Game, Problem, Seed};

/// Takes down one trial's figures, with the varied flags after them.
pub(super) struct Recorder<'a> {
    seed: Seed,
    varied: &'a [(&'static str, String)],
    heading: Vec<String>,
    rows: Sheet<SpooledTempFile>,
}

impl<'a> Recorder<'a> {
    pub fn new(design: &'a Design, trial: u64) -> Self {
        Self {
            seed: design.seed(trial),
            varied: &design.variant(trial).varied,
            heading: Vec::new(),
            rows: Recording::sheet(),
        }
    }

    pub fn record(&mut self, game: &dyn Game, cycle: u64) -> Result<(), Problem> {
        let table = Figures { game, seed: Some(self.seed), cycle }.table();
        let (heading, mut rows) = cells_of(&table);
        if self.heading.is_empty() {
            self.heading.extend(heading.iter().cloned());
            self.heading.extend(self.varied.iter().map(|(name, _)| (*name).into()));
        }
        let varied = self.varied.iter().map(|(_, value)| value);
        rows.try_for_each(|row| self.rows.row(row.iter().chain(varied.clone()).map(String::as_str)))
            .map_err(|error| unkept(&error))
    }

    pub fn finish(self) -> Result<Recording, Problem> {
        Recording::new(self.heading, self.rows).map_err(|error| unkept(&error))
    }
}

fn unkept(error: &io::Error) -> Problem {
    Problem::new(format!("cannot write to a temporary file: {error}")).at("--series")
}

pub(super) struct Series {
    out: Box<dyn Write>,
    has_heading: bool,
}

impl Series {
    pub fn new(out: Box<dyn Write>) -> Self {
        Self { out, has_heading: false }
    }

    /// Writes a trial's rows through to the file.
    pub fn write(&mut self, Recording { heading, rows, .. }: &mut Recording) -> io::Result<()> {
        if !heading.is_empty() && !std::mem::replace(&mut self.has_heading, true) {
            let mut sheet = Sheet::new(&mut self.out);
            sheet.row(heading.iter().map(String::as_str))?;
            sheet.flush()?;
        }
        io::copy(rows, &mut self.out)?;
        self.out.flush()
    }
}
