//! Grids: boards of marks, scaled down when they do not fit.

use std::collections::BTreeMap;

use super::piece::{Omen, Piece};
use super::span::{Span, Tint};
use crate::support::geometry::{Position, Size};

const EMPTY: ([char; 2], Tint) = ([' ', '.'], Tint::Faint);

/// A grid of cells, each two characters wide. Empty cells show a dot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    scale: u16,
    cells: Vec<([char; 2], Tint)>,
    is_numbered: bool,
    pieces: BTreeMap<Position, Piece>,
    omens: BTreeMap<Position, Omen>,
}

/// One cell of a grid, as displays see it.
#[derive(Debug, Clone, Copy)]
pub struct Square {
    /// Its mark, and the tint of that.
    pub mark: ([char; 2], Tint),
    /// What stands there.
    pub piece: Option<Piece>,
    /// What is about to happen there.
    pub omen: Option<Omen>,
}

impl Square {
    /// Whether nothing was put there.
    pub fn is_empty(&self) -> bool {
        self.mark == EMPTY && self.piece.is_none() && self.omen.is_none()
    }
}

/// The size of `grid` as it is drawn, and its squares, row by row.
pub fn squares_of(grid: &Grid) -> (Size, Vec<Square>) {
    let squares = grid.size.positions().zip(&grid.cells).map(|(at, &mark)| Square {
        mark,
        piece: grid.pieces.get(&at).copied(),
        omen: grid.omens.get(&at).copied(),
    });
    (grid.size, squares.collect())
}

impl Grid {
    /// A grid for an area of `size`. If that is larger than `room`, squares of cells share a mark.
    pub fn fitted(size: Size, room: Size) -> Self {
        let (size, scale) = size.shrunk_into(room);
        Self {
            size,
            scale,
            cells: vec![EMPTY; size.cells()],
            is_numbered: false,
            pieces: BTreeMap::new(),
            omens: BTreeMap::new(),
        }
    }

    /// A grid at full size, with its rows and columns numbered. It suits up to 99 of each.
    pub fn numbered(size: Size) -> Self {
        Self { is_numbered: true, ..Self::fitted(size, size) }
    }

    /// How many cells, along each side, share one mark.
    pub fn scale(&self) -> u16 {
        self.scale
    }

    /// Marks a cell, over whatever is there. So put what matters most last.
    #[inline]
    pub fn put(&mut self, at: Position, mark: [char; 2], tint: Tint) {
        let at = Position::new(at.row() / self.scale, at.column() / self.scale);
        if self.size.contains(at) {
            self.cells[self.size.index(at)] = (mark, tint);
        }
    }

    /// Says what stands in a cell. The full screen draws a grid with pieces as a large board,
    /// unless it is scaled down. Text shows only the marks.
    pub fn stand(&mut self, at: Position, piece: Piece) {
        self.pieces.insert(at, piece);
    }

    /// Says what is about to happen in a cell of a grid with pieces, in place of any earlier omen.
    pub fn foretell(&mut self, at: Position, omen: Omen) {
        self.omens.insert(at, omen);
    }

    /// Its size and its squares, row by row, if it is a board with pieces.
    pub(super) fn board(&self) -> Option<(Size, Vec<Square>)> {
        (self.scale == 1 && !self.pieces.is_empty()).then(|| squares_of(self))
    }

    pub(super) fn place(&self, at: Position) -> Option<Position> {
        let at = Position::new(at.row() / self.scale, at.column() / self.scale);
        let (above, before) = if self.is_numbered { (2, 3) } else { (0, 0) };
        let column = at.column().checked_mul(2)?.checked_add(before)?;
        self.size.contains(at).then_some(Position::new(at.row().checked_add(above)?, column))
    }

    pub(super) fn lines(&self) -> Vec<Vec<Span>> {
        let columns = usize::from(self.size.columns());
        let mut lines = Vec::new();
        if self.is_numbered {
            // Numbers of two digits touch, so every other one is tinted.
            let tint = |column| if column % 2 == 0 { Tint::Side(0) } else { Tint::Plain };
            let numbers =
                (1..=columns).map(|column| Span::new(format!("{column:>2}"), tint(column)));
            lines.push([Span::new("   ", Tint::Plain)].into_iter().chain(numbers).collect());
            lines.push(vec![Span::new("-".repeat(3 + 2 * columns), Tint::Plain)]);
        }
        for (row, cells) in (1..).zip(self.cells.chunks(columns)) {
            let number = self.is_numbered.then(|| Span::new(format!("{row:<2}|"), Tint::Plain));
            let runs = cells.chunk_by(|a, b| a.1 == b.1).map(|run| Span {
                text: run.iter().flat_map(|(mark, _)| mark).collect(),
                tint: run[0].1,
            });
            lines.push(number.into_iter().chain(runs).collect());
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::scene::Scene;

    #[test]
    fn a_numbered_grid_has_columns_two_wide_that_colour_tells_apart() {
        let mut grid = Grid::numbered(Size::new(1, 11));
        grid.put(Position::new(0, 10), [' ', '$'], Tint::Strong);
        let lines = grid.lines();
        assert_ne!(lines[0][10].tint, lines[0][11].tint);
        assert_eq!(lines[2].last(), Some(&Span::new(" $", Tint::Strong)));
        let expected =
            "    1 2 3 4 5 6 7 8 91011\n-------------------------\n1 | . . . . . . . . . . $";
        assert_eq!(Scene::new().grid(grid).to_string(), expected);
    }

    #[test]
    fn a_large_area_is_scaled_down_and_the_last_mark_wins() {
        let mut grid = Grid::fitted(Size::new(20, 30), Size::new(5, 3));
        grid.put(Position::new(10, 20), ['a', 'a'], Tint::Good);
        grid.put(Position::new(19, 29), ['b', 'b'], Tint::Bad);
        grid.put(Position::new(0, 30), ['c', 'c'], Tint::Bad);
        assert_eq!(grid.scale(), 10);
        assert_eq!(Scene::new().grid(grid).to_string(), " . . .\n . .bb");
    }
}
