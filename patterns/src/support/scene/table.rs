//! Tables: rows of text in aligned columns.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use super::{Span, Tint};

/// A column is never padded wider than this, so one long cell does not stretch every row.
const MAX_PADDED_WIDTH: usize = 40;

/// A table. Columns of numbers are aligned to the right, and all others to the left.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    heading: Vec<String>,
    rows: Vec<(Tint, Vec<String>)>,
    narrower: Option<Box<Table>>,
}

impl Table {
    /// Creates a table with these column headings. [`Table::default`] creates one without headings.
    pub fn new(heading: impl IntoIterator<Item: Display>) -> Self {
        Self { heading: texts(heading), ..Self::default() }
    }

    /// Adds a row.
    pub fn row(&mut self, tint: Tint, cells: impl IntoIterator<Item: Display>) {
        self.rows.push((tint, texts(cells)));
    }

    /// Sets a table to show instead when this one is too wide. It may have a narrower one too.
    #[must_use]
    pub fn or_narrower(self, narrower: Self) -> Self {
        Self { narrower: Some(Box::new(narrower)), ..self }
    }

    /// Returns the column headings.
    pub fn heading(&self) -> &[String] {
        &self.heading
    }

    /// Returns the cells of each row.
    pub fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.rows.iter().map(|(_, cells)| &cells[..])
    }

    /// Returns the tint and the cells of each row.
    pub fn tinted_rows(&self) -> &[(Tint, Vec<String>)] {
        &self.rows
    }

    pub(super) fn lines_within(&self, width: usize) -> Vec<Vec<Span>> {
        let lines = self.lines();
        let is_too_wide = lines.iter().flatten().any(|row| row.text.width() > width);
        match &self.narrower {
            Some(narrower) if is_too_wide => narrower.lines_within(width),
            _ => lines,
        }
    }

    pub(super) fn lines(&self) -> Vec<Vec<Span>> {
        let count = self.all_rows().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let columns: Vec<_> =
            (0..count).map(|column| (self.width_of(column), self.is_numeric(column))).collect();
        let mut lines = Vec::new();
        for (tint, cells) in self.all_rows() {
            let mut padded = Vec::new();
            for (cell, &(width, is_numeric)) in cells.iter().zip(&columns) {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                padded.push(if is_numeric { padding + cell } else { format!("{cell}{padding}") });
            }
            lines.push(vec![Span::new(padded.join("  ").trim_end(), tint)]);
        }
        lines
    }

    /// Returns the heading, if there is one, and then the rows.
    fn all_rows(&self) -> impl Iterator<Item = (Tint, &Vec<String>)> {
        let heading = (!self.heading.is_empty()).then_some((Tint::Strong, &self.heading));
        heading.into_iter().chain(self.rows.iter().map(|(tint, cells)| (*tint, cells)))
    }

    fn width_of(&self, column: usize) -> usize {
        let cells = self.all_rows().filter_map(|(_, cells)| cells.get(column));
        cells.map(|cell| cell.width()).max().unwrap_or(0).min(MAX_PADDED_WIDTH)
    }

    fn is_numeric(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|(_, cells)| cells.get(column));
        cells.all(|cell| {
            cell.is_empty() || cell.trim_end_matches('%').parse().is_ok_and(f64::is_finite)
        })
    }
}

fn texts(cells: impl IntoIterator<Item: Display>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::scene::Scene;

    #[test]
    fn columns_line_up_in_any_script() {
        let mut table = Table::new(["name", "wins", "note"]);
        table.row(Tint::Plain, ["武蔵坊", "7", "x"]);
        table.row(Tint::Plain, ["Jo", "12%"]);
        assert_eq!(
            Scene::new().table(table).to_string(),
            "name    wins  note\n武蔵坊     7  x\nJo       12%"
        );
    }

    #[test]
    fn a_name_that_parses_as_a_float_is_aligned_as_text() {
        let mut table = Table::new(["warrior", "wins"]);
        table.row(Tint::Plain, ["Nan", "7"]);
        assert_eq!(Scene::new().table(table).to_string(), "warrior  wins\nNan         7");
    }
}
