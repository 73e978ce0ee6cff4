//! The table behind `--csv`: one row for each run.

use std::io::{self, Write};

use indexmap::IndexSet;

use super::row::{Cell, Row};
use crate::terminal::spreadsheet::Sheet;

pub(super) struct Rows {
    out: Sheet<Box<dyn Write>>,
    heading: Option<Vec<String>>,
    /// How many rows it takes to have seen every column.
    needed: usize,
    /// The rows that wait for the heading.
    waiting: Vec<Row>,
}

impl Rows {
    pub fn new(out: Box<dyn Write>, needed: usize) -> Self {
        Self { out: Sheet::new(out), heading: None, needed, waiting: Vec::new() }
    }

    pub fn has_heading(&self) -> bool {
        self.heading.is_some()
    }

    pub fn write(&mut self, row: Row) -> io::Result<()> {
        if let Some(heading) = &self.heading {
            return self.out.row(row.under(heading));
        }
        let are_all_seen = row.is_whole && self.waiting.len() + 1 >= self.needed;
        self.waiting.push(row);
        if are_all_seen { self.write_waiting() } else { Ok(()) }
    }

    /// Writes the rows through to the file, so that a killed experiment keeps them.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Writes the heading that the waiting rows call for, and then those.
    pub fn write_waiting(&mut self) -> io::Result<()> {
        let rows = std::mem::take(&mut self.waiting);
        let Some(heading) = heading_of(&rows) else { return Ok(()) };
        self.out.row(heading.iter().map(String::as_str))?;
        self.heading = Some(heading);
        rows.into_iter().try_for_each(|row| self.write(row))
    }
}

fn heading_of(rows: &[Row]) -> Option<Vec<String>> {
    let model = rows.iter().find(|row| row.is_whole).or(rows.first())?;
    let name = |(name, _): &Cell| name.clone();
    let tallies: IndexSet<_> = rows.iter().flat_map(|row| &row.tallies).map(name).collect();
    Some(model.first.iter().map(name).chain(tallies).chain(model.last.iter().map(name)).collect())
}
