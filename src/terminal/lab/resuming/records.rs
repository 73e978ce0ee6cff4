//! Reads the rows of a table or a series as text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use tiltyard_patterns::support::text::{NOT_UTF_8, is_garbled};

use crate::terminal::decoding::Decoded;
use crate::terminal::lab::checksum;
use crate::terminal::lab::row::{CHECKSUM, REPLAY, Row, SEED, is_tally};
use crate::terminal::spreadsheet::as_written;
use crate::{Problem, Seed, text};

/// This is appended to the file, so that a last line without a line end can be recognized.
const END_MARK: &str = "\0";

/// The rows of a file, except a last one that was cut short.
pub(super) struct Records {
    reader: csv::Reader<Box<dyn Read>>,
    pub heading: Arc<Heading>,
}

pub(super) struct Heading {
    pub file: String,
    pub columns: Vec<String>,
    pub is_cut: bool,
}

pub(super) struct Record {
    pub heading: Arc<Heading>,
    pub line: u64,
    pub cells: Vec<String>,
}

impl Records {
    /// A file that does not exist has no rows.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let refused = |cause: &dyn Display| refusal(cause).in_file(path.display());
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            return Err(refused(&"it is not an ordinary file"));
        }
        let text: Box<dyn Read> = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Box::new(io::empty()),
            file => Box::new(Decoded::new(file.map_err(|error| refused(&error))?)),
        };
        let text: Box<dyn Read> = Box::new(text.chain(END_MARK.as_bytes()));
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(text);
        let (columns, is_cut) = cells_of(reader.headers().map_err(|error| refused(&error))?);
        match columns.first() {
            Some(first) if is_garbled(first) => Err(refused(&NOT_UTF_8)),
            Some(first) if first != SEED && !(is_cut && SEED.starts_with(first)) => {
                Err(refused(&"it does not start with 'seed,', as the files of an experiment do"))
            }
            _ => {
                let file = path.display().to_string();
                Ok(Self { reader, heading: Heading { file, columns, is_cut }.into() })
            }
        }
    }

    pub fn next(&mut self) -> Result<Option<Record>, Problem> {
        let mut row = csv::StringRecord::new();
        while self
            .reader
            .read_record(&mut row)
            .map_err(|it| refusal(it).in_file(&self.heading.file))?
        {
            let (cells, is_cut) = cells_of(&row);
            let line = row.position().map_or(0, csv::Position::line);
            let record = Record { heading: self.heading.clone(), line, cells };
            if let Some(note) = record.note() {
                let note = text::quoted(note);
                return Err(
                    record.refusal(format_args!("{note} would be lost; move it to another file"))
                );
            } else if !is_cut && !record.cells.is_empty() {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }
}

/// The cells of `row` without empty ones at the end, and whether the file ends inside it.
fn cells_of(row: &csv::StringRecord) -> (Vec<String>, bool) {
    let clean = |cell: &str| as_written(cell.trim_end_matches(END_MARK).trim()).to_owned();
    let mut cells: Vec<_> = row.iter().map(clean).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    (cells, row.as_slice().ends_with(END_MARK))
}

impl Record {
    pub fn seed(&self) -> Result<Seed, Problem> {
        self.cells[0].parse().map_err(|problem: Problem| self.refusal(problem.at(SEED)))
    }

    /// The last column of that name, since a game's own settings come first and may share it.
    pub fn cell(&self, name: &str) -> &str {
        let column = self.heading.columns.iter().rposition(|other| other == name);
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }

    /// Text that someone has added at the end of the row.
    fn note(&self) -> Option<&str> {
        let in_checksum = Some(self.cell(CHECKSUM)).filter(|cell| !checksum::is_well_formed(cell));
        let extra = self.cells.iter().skip(self.heading.columns.len()).find(|it| !it.is_empty());
        extra.map(String::as_str).or(in_checksum)
    }

    /// Refuses this record unless it equals `row` in each column that `counts`.
    pub fn compare(&self, row: &Row, counts: fn(&str) -> bool) -> Result<(), Problem> {
        let columns = &self.heading.columns;
        let counts = |name: &str| counts(name) && name != CHECKSUM;
        let is_written = |name: &str| is_tally(name) || row.cells().any(|(other, _)| other == name);
        if let Some(name) = columns.iter().find(|name| row.is_whole && !is_written(name)) {
            let name = text::quoted(name);
            return Err(self.refusal(format_args!("this experiment has no column {name}")));
        }
        let mut filled = row.cells().filter(|(name, value)| counts(name) && !value.is_empty());
        if let Some((name, _)) = filled.find(|(name, _)| !columns.contains(name)) {
            return Err(self.foreign(format_args!("it has no column '{name}'")));
        }
        let found = self.cells.iter().map(String::as_str).chain(std::iter::repeat(""));
        for ((name, found), expected) in columns.iter().zip(found).zip(row.under(columns)) {
            // The command to replay starts with the program's name as it was typed.
            let is_replay =
                name == REPLAY && found.rsplit(' ').next() == expected.rsplit(' ').next();
            if counts(name) && !is_replay && !found.eq_ignore_ascii_case(expected.trim()) {
                let [found, expected] = [found, expected].map(text::quoted);
                let cause =
                    format_args!("its '{name}' is {found}, and here it would be {expected}");
                return Err(self.foreign(cause));
            }
        }
        Ok(())
    }

    /// The error for a row that belongs to another experiment.
    pub fn foreign(&self, cause: impl Display) -> Problem {
        self.refusal(format_args!("it is from other settings or another program: {cause}"))
    }

    /// If the row is garbled, that is the real cause.
    fn refusal(&self, cause: impl Display) -> Problem {
        let is_garbled = self.cells.iter().any(|cell| is_garbled(cell));
        let problem = if is_garbled { refusal(NOT_UTF_8) } else { refusal(cause) };
        problem.in_file(format_args!("{}:{}", self.heading.file, self.line))
    }
}

pub(super) fn refusal(cause: impl Display) -> Problem {
    Problem::new(format!("cannot resume: {cause}"))
}
