//! A table that is given by its columns, and is parted so that no terminal breaks its rows.

use std::fmt::Display;

use textwrap::core::display_width;

use crate::{Scene, Table, Tint};

/// It is fixed, so that a report is the same wherever it goes.
const WIDTH: usize = 80;

/// Its heading, and then its cells.
pub(super) struct Column(Vec<String>);

pub(super) fn column(heading: &str, cells: impl Iterator<Item: Display>) -> Column {
    Column(std::iter::once(heading.into()).chain(cells.map(|cell| cell.to_string())).collect())
}

/// One table if that fits. If not, the `rest` go below the `first`, with the `keys` again.
pub(super) fn stacked(keys: &[Column], first: &[Column], mut rest: &[Column]) -> Scene {
    let table = |left: &[Column], right: &[Column]| table(&[keys, left, right]);
    let whole = table(first, rest);
    if fits(&whole) {
        return whole;
    }
    let mut scene = table(first, &[]);
    while !rest.is_empty() {
        let count = (1..=rest.len()).take_while(|&count| fits(&table(&rest[..count], &[]))).count();
        let (these, later) = rest.split_at(count.max(1));
        scene = scene.line("").append(table(these, &[]));
        rest = later;
    }
    scene
}

fn table(parts: &[&[Column]]) -> Scene {
    let columns = parts.iter().copied().flatten();
    let row = |index: usize| columns.clone().map(move |Column(cells)| &cells[index]);
    let mut table = Table::new(row(0));
    for index in 1..columns.clone().map(|Column(cells)| cells.len()).min().unwrap_or(0) {
        table.row(Tint::Plain, row(index));
    }
    Scene::new().table(table)
}

fn fits(scene: &Scene) -> bool {
    scene.to_string().lines().all(|line| display_width(line) <= WIDTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The width of each heading line, when the `rest` have these widths.
    fn headings(rest: &[usize]) -> Vec<usize> {
        let wide = |&width: &usize| column(&"x".repeat(width), [1, 2].iter());
        let rest: Vec<_> = rest.iter().map(wide).collect();
        let text = stacked(&[wide(&3)], &[wide(&10)], &rest).to_string();
        text.lines().filter(|line| line.starts_with("xxx")).map(str::len).collect()
    }

    #[test]
    fn a_table_is_parted_only_where_it_would_not_fit() {
        assert_eq!(headings(&[30, 31]), [80]);
        assert_eq!(headings(&[30, 32]), [15, 69]);
        assert_eq!(headings(&[30, 30, 30, 90]), [15, 67, 35, 95]);
    }
}
