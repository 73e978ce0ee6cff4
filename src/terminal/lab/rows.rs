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
    /// The rows that wait for the heading, and whether each has an outcome.
    waiting: Vec<(Row, bool)>,
}

impl Rows {
    pub fn new(out: Box<dyn Write>, needed: usize) -> Self {
        Self { out: Sheet::new(out), heading: None, needed, waiting: Vec::new() }
    }

    /// A row that is not `whole` has lost columns to a panic.
    pub fn write(&mut self, row: Row, is_whole: bool) -> io::Result<()> {
        self.waiting.push((row, is_whole));
        if self.heading.is_some() || (is_whole && self.waiting.len() >= self.needed) {
            self.release()?;
        }
        Ok(())
    }

    /// Writes the rows through to the file, so that a killed experiment keeps them.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.release()?;
        self.flush()
    }

    fn release(&mut self) -> io::Result<()> {
        let rows = std::mem::take(&mut self.waiting);
        let model = rows.iter().find(|(_, is_whole)| *is_whole).or(rows.first());
        let Some((model, _)) = model else { return Ok(()) };
        let heading = if let Some(heading) = &self.heading {
            heading
        } else {
            let name = |(name, _): &Cell| name.clone();
            let tallies: IndexSet<_> =
                rows.iter().flat_map(|(row, _)| &row.tallies).map(name).collect();
            let names =
                model.first.iter().map(name).chain(tallies).chain(model.last.iter().map(name));
            let heading = self.heading.insert(names.collect());
            self.out.row(heading.iter().map(String::as_str))?;
            heading
        };
        rows.iter().try_for_each(|(row, _)| self.out.row(row.under(heading)))
    }
}
