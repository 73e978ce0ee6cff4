//! The rows of a stopped experiment's table, as text.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::str::FromStr;

use crate::terminal::lab::row::{REPLAY, Row, SEED, WON};
use crate::terminal::spreadsheet::as_written;
use crate::{Problem, Seed, text};

/// The finished rows of a file. A last line that was cut short is not among them.
pub(super) struct Records {
    reader: csv::Reader<File>,
    heading: Vec<String>,
    /// The file's length, unless it ends with a whole line.
    cut_at: Option<u64>,
    heading_is_cut: bool,
}

pub(super) struct Record {
    pub line: u64,
    cells: Vec<String>,
}

impl Records {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (mut file, mut last) = (File::open(path)?, [b'\n']);
        let length = file.seek(SeekFrom::End(0))?;
        if length > 0 {
            file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
            file.rewind()?;
        }
        let mut reader =
            csv::ReaderBuilder::new().flexible(true).trim(csv::Trim::All).from_reader(file);
        let heading: Vec<_> =
            reader.headers()?.iter().map(|it| as_written(it).to_owned()).collect();
        if length > 0 && heading.first().is_none_or(|first| first != SEED) {
            return Err(io::Error::other(
                "it does not start with 'seed,', as a table of --csv does",
            ));
        }
        let cut_at = (!matches!(last, [b'\n' | b'\r'])).then_some(length);
        Ok(Self {
            heading_is_cut: cut_at == Some(reader.position().byte()),
            reader,
            heading,
            cut_at,
        })
    }

    pub fn next(&mut self) -> io::Result<Option<Record>> {
        let mut row = csv::StringRecord::new();
        while self.reader.read_record(&mut row)?
            && Some(self.reader.position().byte()) != self.cut_at
        {
            if row.iter().any(|cell| !cell.is_empty()) {
                let cells = row.iter().map(|cell| as_written(cell).to_owned()).collect();
                return Ok(Some(Record {
                    line: row.position().map_or(0, csv::Position::line),
                    cells,
                }));
            }
        }
        Ok(None)
    }

    pub fn seed(&self, record: &Record) -> Result<Seed, Problem> {
        record.cells[0].parse().map_err(|problem: Problem| problem.at(&self.heading[0]))
    }

    /// The last column of that name, since a game's own settings come first and may share it.
    pub fn cell<'a>(&self, record: &'a Record, name: &str) -> &'a str {
        let column = self.heading.iter().rposition(|other| other == name);
        column.and_then(|column| record.cells.get(column)).map_or("", String::as_str)
    }

    pub fn parsed<T: FromStr>(&self, record: &Record, name: &str) -> Result<T, Problem> {
        let cell = self.cell(record, name);
        let wrong =
            |_| Problem::new(format!("{} cannot be in the column '{name}'", text::quoted(cell)));
        cell.to_lowercase().parse().map_err(wrong)
    }

    /// What comes before `_won` in the name of each such column where `record` has a value.
    pub fn tallied<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = &'a str> {
        let columns = self.heading.iter().zip(&record.cells).filter(|(_, cell)| !cell.is_empty());
        columns.filter_map(|(column, _)| column.strip_suffix(WON))
    }

    /// Refuses the heading unless it starts as that of `row` does, as far as it was written.
    pub fn compare_heading(&self, row: &Row) -> Result<(), Problem> {
        let expected: Vec<_> = row.first.iter().map(|(name, _)| name.as_str()).collect();
        let (found, expected) = (self.heading.join(","), expected.join(","));
        let was_cut = self.heading.is_empty() || self.heading_is_cut;
        if found.starts_with(&expected) || (was_cut && expected.starts_with(&found)) {
            return Ok(());
        }
        Err(Problem::new(format!("its heading does not start with '{expected}'")))
    }

    /// Refuses `record` unless it is the `row` that this experiment would write, in each column
    /// that `counts`.
    pub fn compare(
        &self,
        record: &Record,
        row: &Row,
        counts: fn(&str) -> bool,
    ) -> Result<(), Problem> {
        let lacking = row.cells().find(|(name, value)| {
            counts(name) && !value.is_empty() && !self.heading.contains(name)
        });
        if let Some((name, _)) = lacking {
            return Err(Problem::new(format!("it has no column '{name}'")));
        }
        let found = record.cells.iter().map(String::as_str).chain(std::iter::repeat(""));
        let columns = self.heading.iter().zip(found).zip(row.under(&self.heading));
        // The command has the program's name as it was typed.
        let mut columns = columns.filter(|((name, _), _)| *name != REPLAY && counts(name));
        match columns.find(|((_, a), b)| !a.eq_ignore_ascii_case(b.trim())) {
            None => Ok(()),
            Some(((name, found), expected)) => {
                let [found, expected] = [found, expected].map(text::quoted);
                Err(Problem::new(format!(
                    "its '{name}' is {found}, and here it would be {expected}"
                )))
            }
        }
    }
}
