//! Tables: rows of text in columns that line up.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use super::span::{Span, Tint};

/// A column is never padded wider than this, so one long cell does not stretch every row.
const WIDEST: usize = 40;

/// A table. Columns of numbers are set to the right, all others to the left.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    heading: Vec<String>,
    rows: Vec<(Tint, Vec<String>)>,
    narrower: Option<Box<Table>>,
}

impl Table {
    /// A table with these column headings. [`Table::default`] has none.
    pub fn new(heading: impl IntoIterator<Item: Display>) -> Self {
        Self { heading: texts(heading), ..Self::default() }
    }

    /// Adds a row.
    pub fn row(&mut self, tint: Tint, cells: impl IntoIterator<Item: Display>) {
        self.rows.push((tint, texts(cells)));
    }

    /// Gives a form to show in its place where it does not fit. That may have one in its turn.
    #[must_use]
    pub fn or_narrower(self, narrower: Self) -> Self {
        Self { narrower: Some(Box::new(narrower)), ..self }
    }

    pub(super) fn lines_within(&self, width: usize) -> Vec<Vec<Span>> {
        let lines = self.lines();
        let is_too_wide = lines.iter().flatten().any(|row| row.text.width() > width);
        self.narrower.as_ref().filter(|_| is_too_wide).map_or(lines, |it| it.lines_within(width))
    }

    pub(super) fn lines(&self) -> Vec<Vec<Span>> {
        let heading = (!self.heading.is_empty()).then_some((Tint::Strong, &self.heading));
        let rows = heading.into_iter().chain(self.rows.iter().map(|(tint, cells)| (*tint, cells)));
        let count = rows.clone().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let columns: Vec<_> = (0..count)
            .map(|column| {
                let cells = rows.clone().filter_map(|(_, cells)| cells.get(column));
                let width = cells.map(|cell| cell.width()).max().unwrap_or(0).min(WIDEST);
                let body = self.rows.iter().filter_map(|(_, cells)| cells.get(column));
                let mut body = body.filter(|cell| !cell.is_empty());
                (width, body.all(|cell| cell.trim_end_matches('%').parse::<f64>().is_ok()))
            })
            .collect();
        rows.map(|(tint, cells)| {
            let padded = cells.iter().zip(&columns).map(|(cell, &(width, is_numbers))| {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                if is_numbers { padding + cell } else { format!("{cell}{padding}") }
            });
            vec![Span::new(padded.collect::<Vec<_>>().join("  ").trim_end(), tint)]
        })
        .collect()
    }
}

/// The heading of `table`, and its rows.
pub fn cells_of(table: &Table) -> (&[String], impl Iterator<Item = &[String]>) {
    (&table.heading, table.rows.iter().map(|(_, cells)| &cells[..]))
}

/// The same, with each row's tint.
pub fn tinted_cells_of(table: &Table) -> (&[String], &[(Tint, Vec<String>)]) {
    (&table.heading, &table.rows)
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
}
