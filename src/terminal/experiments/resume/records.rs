//! Reads the rows of an old `--csv` or `--series` file as text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use tiltyard_patterns::support::text::{NOT_UTF_8, is_garbled};

use crate::terminal::experiments::row::{CHECKSUM, REPLAY, Row, SEED, could_be_checksum, is_tally};
use crate::terminal::files::lines::Utf8Reader;
use crate::terminal::files::spreadsheet::unescape_formula;
use crate::{Problem, Seed, text};

/// Appended to the file's text, so that a last line without a line ending can be detected.
const END_MARK: &str = "\0";

/// A spreadsheet may save a table with any of these between its cells. The first one in the file
/// is used.
const SEPARATORS: &[u8] = b",;\t";

/// Reads the rows of a file. A truncated last row is skipped.
pub struct Records {
    reader: csv::Reader<io::Chain<Utf8Reader, &'static [u8]>>,
    pub heading: Arc<Heading>,
}

pub struct Heading {
    pub file: String,
    pub columns: Vec<String>,
    pub is_truncated: bool,
}

pub struct Record {
    pub heading: Arc<Heading>,
    pub line: u64,
    pub cells: Vec<String>,
}

impl Records {
    /// Opens the file at `path`. A missing file has no rows.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let error_in_file = |cause: &dyn Display| resume_error(cause).in_file(path.display());
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            return Err(error_in_file(&"it is not an ordinary file"));
        }
        let mut text = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Utf8Reader::new(io::empty()),
            file => Utf8Reader::new(file.map_err(|error| error_in_file(&error))?),
        };
        let start = text.fill_buf().map_err(|error| error_in_file(&error))?;
        let separator = start.iter().copied().find(|byte| SEPARATORS.contains(byte));
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator.unwrap_or(b','))
            .flexible(true)
            .from_reader(text.chain(END_MARK.as_bytes()));
        let (columns, is_truncated) =
            cells_of(reader.headers().map_err(|error| error_in_file(&error))?);
        match columns.first() {
            Some(first) if is_garbled(first) => Err(error_in_file(&NOT_UTF_8)),
            Some(first) if first != SEED && !(is_truncated && SEED.starts_with(first)) => Err(
                error_in_file(&"it does not start with 'seed,', as the files of an experiment do"),
            ),
            _ => {
                let file = path.display().to_string();
                Ok(Self { reader, heading: Heading { file, columns, is_truncated }.into() })
            }
        }
    }

    pub fn next(&mut self) -> Result<Option<Record>, Problem> {
        let mut row = csv::StringRecord::new();
        let unreadable = |error| resume_error(error).in_file(&self.heading.file);
        while self.reader.read_record(&mut row).map_err(unreadable)? {
            let (cells, is_truncated) = cells_of(&row);
            let line = row.position().map_or(0, csv::Position::line);
            let record = Record { heading: self.heading.clone(), line, cells };
            if let Some(note) = record.note() {
                let note = text::quoted(note);
                return Err(record
                    .resume_error(format_args!("{note} would be lost; move it to another file")));
            } else if !is_truncated && !record.cells.is_empty() {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }
}

/// Returns the cells of `row` without trailing empty ones, and whether the row is truncated.
fn cells_of(row: &csv::StringRecord) -> (Vec<String>, bool) {
    let clean = |cell: &str| unescape_formula(cell.trim_end_matches(END_MARK).trim()).to_owned();
    let mut cells: Vec<_> = row.iter().map(clean).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    (cells, row.as_slice().ends_with(END_MARK))
}

impl Record {
    pub fn seed(&self) -> Result<Seed, Problem> {
        self.cells[0].parse().map_err(|problem: Problem| self.resume_error(problem.at(SEED)))
    }

    /// Returns the cell in the last column called `name`, since a setting may share that name.
    pub fn cell(&self, name: &str) -> &str {
        let column = self.heading.columns.iter().rposition(|other| other == name);
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }

    /// Returns any text that someone has added at the end of the row.
    fn note(&self) -> Option<&str> {
        let in_checksum = Some(self.cell(CHECKSUM)).filter(|cell| !could_be_checksum(cell));
        let extra =
            self.cells.iter().skip(self.heading.columns.len()).find(|cell| !cell.is_empty());
        extra.map(String::as_str).or(in_checksum)
    }

    /// Returns an error unless this record equals `row` in every column that `is_compared` selects.
    pub fn compare(&self, row: &Row, is_compared: fn(&str) -> bool) -> Result<(), Problem> {
        let columns = &self.heading.columns;
        let is_compared = |name: &str| is_compared(name) && name != CHECKSUM;
        let is_written = |name: &str| is_tally(name) || row.cells().any(|(other, _)| other == name);
        if let Some(name) = columns.iter().find(|name| row.is_complete && !is_written(name)) {
            let name = text::quoted(name);
            return Err(self.resume_error(format_args!("this experiment has no column {name}")));
        }
        let mut filled = row.cells().filter(|(name, value)| is_compared(name) && !value.is_empty());
        if let Some((name, _)) = filled.find(|(name, _)| !columns.contains(name)) {
            return Err(self.mismatch_error(format_args!("it has no column '{name}'")));
        }
        let found = self.cells.iter().map(String::as_str).chain(std::iter::repeat(""));
        for ((name, found), expected) in columns.iter().zip(found).zip(row.values_for(columns)) {
            // The command to replay starts with the program's name as it was typed.
            let is_replay =
                name == REPLAY && found.rsplit(' ').next() == expected.rsplit(' ').next();
            if is_compared(name) && !is_replay && !found.eq_ignore_ascii_case(expected.trim()) {
                let [found, expected] = [found, expected].map(text::quoted);
                let cause =
                    format_args!("its '{name}' is {found}, and here it would be {expected}");
                return Err(self.mismatch_error(cause));
            }
        }
        Ok(())
    }

    /// Returns the error for a row that belongs to another experiment.
    pub fn mismatch_error(&self, cause: impl Display) -> Problem {
        self.resume_error(format_args!("it is from other settings or another program: {cause}"))
    }

    /// Returns an error at this row. Invalid text in the row takes priority over `cause`.
    fn resume_error(&self, cause: impl Display) -> Problem {
        let is_garbled = self.cells.iter().any(|cell| is_garbled(cell));
        let problem = if is_garbled { resume_error(NOT_UTF_8) } else { resume_error(cause) };
        problem.in_file(format_args!("{}:{}", self.heading.file, self.line))
    }
}

pub fn resume_error(cause: impl Display) -> Problem {
    Problem::new(format!("cannot resume: {cause}"))
}
