//! The table behind `--series` in an experiment: each trial's figures in each cycle.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;
use tiltyard_patterns::support::scene::cells_of;

use super::design::Design;
use super::trial::Recording;
use crate::session::figures::Figures;
use crate::terminal::spreadsheet::{Sheet, as_written};
use crate::{Game, Problem, Seed};

/// A trial's rows wait for their turn in memory, or in a temporary file if there are more than this.
const MOST_IN_MEMORY: usize = 1 << 20;

/// Takes down one trial's figures, with the varied flags after them.
pub(super) struct Recorder<'a> {
    seed: Seed,
    varied: &'a [(&'static str, String)],
    heading: Vec<String>,
    rows: Sheet<SpooledTempFile>,
}

impl<'a> Recorder<'a> {
    pub fn new(design: &'a Design, trial: u64) -> Self {
        let rows = Sheet::new(SpooledTempFile::new(MOST_IN_MEMORY));
        Self {
            seed: design.seed(trial),
            varied: &design.variant(trial).varied,
            heading: Vec::new(),
            rows,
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
        let mut rows = self.rows.finish().map_err(|error| unkept(&error))?;
        rows.rewind().map_err(|error| unkept(&error))?;
        Ok(Recording { heading: self.heading, rows })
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
    pub fn new(out: Box<dyn Write>, has_heading: bool) -> Self {
        Self { out, has_heading }
    }

    /// Writes a trial's rows through to the file.
    pub fn write(&mut self, Recording { heading, rows }: &mut Recording) -> io::Result<()> {
        if !heading.is_empty() && !std::mem::replace(&mut self.has_heading, true) {
            let mut sheet = Sheet::new(&mut self.out);
            sheet.row(heading.iter().map(String::as_str))?;
            sheet.flush()?;
        }
        io::copy(rows, &mut self.out)?;
        self.out.flush()
    }
}

/// The length of the part of a stopped experiment's file that holds the trials before `next`.
///
/// `recorded` are those of them that got as far as having figures, each with its last cycle, and
/// `first` is what the first of these gives when it is played again.
pub(super) fn kept_length(
    path: &Path,
    design: &Design,
    recorded: &[(u64, u64)],
    first: Option<&mut Recording>,
) -> io::Result<u64> {
    let Some(first) = first.filter(|_| !recorded.is_empty()) else { return Ok(0) };
    let foreign = |what: &str| {
        io::Error::other(format!("it {what}; without --series the rest can be resumed"))
    };
    let mut start = Vec::new();
    (&mut first.rows).take(MOST_IN_MEMORY as u64).read_to_end(&mut start)?;

    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(File::open(path)?);
    let heading: Vec<_> =
        reader.headers()?.iter().map(|name| as_written(name).to_owned()).collect();
    let (mut file, mut found) = (File::open(path)?, Vec::new());
    file.seek(io::SeekFrom::Start(reader.position().byte()))?;
    file.take(start.len() as u64).read_to_end(&mut found)?;
    if heading != first.heading || found != start {
        return Err(foreign("is from other settings"));
    }

    let column = |name| heading.iter().position(|other| other == name).unwrap_or(0);
    let (seed, cycle) = (column("seed"), column("cycle"));
    let (mut row, mut length) = (csv::StringRecord::new(), 0);
    let mut is_read = reader.read_record(&mut row)?;
    for &(trial, cycles) in recorded {
        let (own_seed, varied) = (design.seed(trial).to_string(), &design.variant(trial).varied);
        let is_its = |row: &csv::StringRecord| {
            let cells = row.iter().skip(heading.len() - varied.len()).map(as_written);
            row.len() == heading.len()
                && row[seed] == own_seed
                && cells.eq(varied.iter().map(|it| &it.1))
        };
        let mut last = None;
        while is_read && is_its(&row) {
            (last, length) = (row[cycle].parse::<u64>().ok(), reader.position().byte());
            is_read = reader.read_record(&mut row)?;
        }
        if last < Some(cycles) {
            return Err(foreign(&format!("lacks cycles of the finished run on seed {own_seed}")));
        }
    }
    Ok(length)
}
