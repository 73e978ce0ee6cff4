//! Grids: boards of marks and pieces, which are scaled down when they do not fit.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Span, Tint};
use crate::support::geometry::{Direction, Position, Size};

const EMPTY: ([char; 2], Tint) = ([' ', '.'], Tint::Faint);

/// A grid of cells, each two characters wide. Empty cells show a dot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    scale: u16,
    cells: Vec<([char; 2], Tint)>,
    is_numbered: bool,
    pieces: BTreeMap<Position, Piece>,
    previews: BTreeMap<Position, MovePreview>,
}

/// One cell of a grid, as a display reads it.
#[derive(Debug, Clone, Copy)]
pub struct Square {
    /// Its two characters and their tint.
    pub mark: ([char; 2], Tint),
    /// The piece in the cell.
    pub piece: Option<Piece>,
    /// The preview of what a move would do to the cell.
    pub preview: Option<MovePreview>,
}

impl Square {
    /// Returns whether the cell has no mark, piece or preview.
    pub fn is_empty(&self) -> bool {
        self.mark == EMPTY && self.piece.is_none() && self.preview.is_none()
    }
}

/// Returns the size of `grid` after scaling, and its squares, row by row.
pub fn squares_of(grid: &Grid) -> (Size, Vec<Square>) {
    let squares = grid.size.positions().zip(&grid.cells).map(|(at, &mark)| Square {
        mark,
        piece: grid.pieces.get(&at).copied(),
        preview: grid.previews.get(&at).copied(),
    });
    (grid.size, squares.collect())
}

impl Grid {
    /// Creates a grid for an area of `size`. If that is larger than `room`, the grid is scaled
    /// down, so that a square block of cells shares one mark.
    pub fn fitted(size: Size, room: Size) -> Self {
        let (size, scale) = size.shrunk_into(room);
        Self {
            size,
            scale,
            cells: vec![EMPTY; size.cells()],
            is_numbered: false,
            pieces: BTreeMap::new(),
            previews: BTreeMap::new(),
        }
    }

    /// Creates a full-size grid with numbered rows and columns. The numbers fit up to 99.
    pub fn numbered(size: Size) -> Self {
        Self { is_numbered: true, ..Self::fitted(size, size) }
    }

    /// Returns the side length of the block of cells that shares one mark.
    pub fn scale(&self) -> u16 {
        self.scale
    }

    /// Sets a cell's mark. It replaces any earlier mark, so put the most important ones last.
    pub fn put(&mut self, at: Position, mark: [char; 2], tint: Tint) {
        let at = Position::new(at.row() / self.scale, at.column() / self.scale);
        if self.size.contains(at) {
            self.cells[self.size.index(at)] = (mark, tint);
        }
    }

    /// Puts a piece in a cell. The full screen draws a grid with pieces as a large board, unless it
    /// is scaled down. Plain text shows only the marks.
    pub fn put_piece(&mut self, at: Position, piece: Piece) {
        self.pieces.insert(at, piece);
    }

    /// Sets the preview for a cell of a grid with pieces. It replaces any earlier preview there.
    pub fn put_preview(&mut self, at: Position, preview: MovePreview) {
        self.previews.insert(at, preview);
    }

    /// Returns the size and the squares, row by row, if the grid has pieces and is not scaled down.
    pub(super) fn board(&self) -> Option<(Size, Vec<Square>)> {
        (self.scale == 1 && !self.pieces.is_empty()).then(|| squares_of(self))
    }

    pub(super) fn text_position(&self, at: Position) -> Option<Position> {
        let at = Position::new(at.row() / self.scale, at.column() / self.scale);
        let (above, before) = if self.is_numbered { (2, 3) } else { (0, 0) };
        let column = at.column().checked_mul(2)?.checked_add(before)?;
        self.size.contains(at).then_some(Position::new(at.row().checked_add(above)?, column))
    }

    pub(super) fn lines(&self) -> Vec<Vec<Span>> {
        let columns = usize::from(self.size.columns());
        let mut lines = Vec::new();
        if self.is_numbered {
            // Two-digit numbers have no space between them, so every second one is tinted.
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

/// A piece in a cell of a [`Grid`]. Each display decides how it looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "is", content = "value", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Piece {
    /// The player's piece, and the direction that it faces.
    Hero(Direction),
    /// An enemy, and its remaining hit points.
    Foe(u8),
    /// An obstacle.
    Wall,
}

/// A preview of what a move would do to a cell of a [`Grid`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "is", content = "value", rename_all = "lowercase")]
#[non_exhaustive]
pub enum MovePreview {
    /// The hero passes through, and leaves in this direction.
    Step(Direction),
    /// The hero stops here, facing this direction.
    Stand(Direction),
    /// The piece here blocks the hero.
    Blocks,
    /// An attack hits this cell, but does no damage.
    Struck,
    /// The enemy here survives with these hit points, and may be pushed in a direction.
    Wounded(u8, Option<Direction>),
    /// The enemy here dies.
    Dies,
    /// An enemy is pushed into this cell, with these hit points left.
    Lands(u8),
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::scene::Scene;

    #[test]
    fn a_numbered_grid_alternates_the_tint_of_its_column_numbers() {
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
