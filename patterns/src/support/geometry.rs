//! Grid geometry: sizes, positions and the four directions.

use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::support::dice::Dice;
use crate::support::number::number_in;
use crate::support::{Problem, text};

/// One of the four directions on a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

impl Direction {
    /// All four directions.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Returns the change in row and column for one step in this direction.
    pub const fn delta(self) -> (i16, i16) {
        // A `match` would become a jump, which a processor cannot predict in a random walk.
        const DELTAS: &[(i16, i16); 4] = &[(-1, 0), (1, 0), (0, -1), (0, 1)];
        DELTAS[self as usize]
    }
}

/// The position of a cell. Code counts from 0. Text, events and saves count from 1, row first.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize, Deserialize,
)]
#[serde(into = "[u32; 2]", try_from = "[u32; 2]")]
#[display("({},{})", u32::from(*row) + 1, u32::from(*column) + 1)]
pub struct Position {
    row: u16,
    column: u16,
}

impl Position {
    /// Creates a position. Rows and columns start at 0.
    pub const fn new(row: u16, column: u16) -> Self {
        Self { row, column }
    }

    /// Returns the row, starting at 0.
    pub const fn row(self) -> u16 {
        self.row
    }

    /// Returns the column, starting at 0.
    pub const fn column(self) -> u16 {
        self.column
    }
}

impl From<Position> for [u32; 2] {
    fn from(at: Position) -> Self {
        [at.row, at.column].map(|n| u32::from(n) + 1)
    }
}

impl TryFrom<[u32; 2]> for Position {
    type Error = Problem;

    fn try_from(pair: [u32; 2]) -> Result<Self, Problem> {
        match pair.map(|n| u16::try_from(n.wrapping_sub(1))) {
            [Ok(row), Ok(column)] => Ok(Self { row, column }),
            _ => Err(Problem::new(format!(
                "{pair:?} is not a valid position; rows and columns start at 1"
            ))),
        }
    }
}

/// The rows and columns of a grid, written `3x5`. Each is at least 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[display("{rows}x{columns}")]
pub struct Size {
    rows: u16,
    columns: u16,
}

impl Size {
    /// Creates a size. A value of 0 becomes 1.
    pub const fn new(rows: u16, columns: u16) -> Self {
        Self {
            rows: if rows == 0 { 1 } else { rows },
            columns: if columns == 0 { 1 } else { columns },
        }
    }

    /// Parses a size that a user typed.
    ///
    /// # Errors
    /// If it is not `ROWSxCOLUMNS` between `min` and `max`. The error states the range.
    pub fn parse_in(word: &str, min: Self, max: Self) -> Result<Self, Problem> {
        let size = word.split_once(['x', 'X', '×']).and_then(|(rows, columns)| {
            let rows = number_in(rows, min.rows..=max.rows).ok()?;
            Some(Self::new(rows, number_in(columns, min.columns..=max.columns).ok()?))
        });
        size.ok_or_else(|| {
            let word = text::quoted(word);
            Problem::new(format!("{word} is not a size from {min} to {max} (rows x columns)"))
        })
    }

    /// Returns the number of rows.
    pub const fn rows(self) -> u16 {
        self.rows
    }

    /// Returns the number of columns.
    pub const fn columns(self) -> u16 {
        self.columns
    }

    /// Returns the number of cells.
    pub fn cells(self) -> usize {
        usize::from(self.rows) * usize::from(self.columns)
    }

    /// Returns whether `at` is on the grid.
    pub fn contains(self, at: Position) -> bool {
        at.row < self.rows && at.column < self.columns
    }

    /// Returns the index of `at` in a list of all cells, row by row.
    pub fn index(self, at: Position) -> usize {
        usize::from(at.row) * usize::from(self.columns) + usize::from(at.column)
    }

    /// Returns every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |c| Position::new(row, c)))
    }

    /// Scales the size down to fit `room`. Returns the new size and the scale factor.
    pub(crate) fn shrunk_into(self, room: Self) -> (Self, u16) {
        let scale = self.rows.div_ceil(room.rows).max(self.columns.div_ceil(room.columns));
        (Self::new(self.rows.div_ceil(scale), self.columns.div_ceil(scale)), scale)
    }

    /// Returns a random position.
    #[inline]
    pub fn random(self, dice: &mut Dice) -> Position {
        let mut below = |limit: u16| u16::try_from(dice.below(limit.into())).unwrap_or(0);
        Position::new(below(self.rows), below(self.columns))
    }

    /// Returns `at` moved by some rows and columns, or `None` if that is off the grid.
    #[inline]
    pub fn shift(self, at: Position, (rows, columns): (i16, i16)) -> Option<Position> {
        // A negative result wraps to a value far above `end`, so one comparison tests both edges.
        let add = |from: u16, by: i16, end: u16| {
            let to = u32::from(from).wrapping_add_signed(by.into());
            if to < end.into() { u16::try_from(to).ok() } else { None }
        };
        Some(Position::new(add(at.row, rows, self.rows)?, add(at.column, columns, self.columns)?))
    }

    /// Returns the next position in `direction`. At an edge, it wraps around to the opposite edge.
    pub fn wrap(self, at: Position, direction: Direction) -> Position {
        self.shift(at, direction.delta()).unwrap_or(match direction {
            Direction::Up => Position::new(self.rows - 1, at.column),
            Direction::Down => Position::new(0, at.column),
            Direction::Left => Position::new(at.row, self.columns - 1),
            Direction::Right => Position::new(at.row, 0),
        })
    }
}

impl FromStr for Size {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        Self::parse_in(word, Self::new(1, 1), Self::new(u16::MAX, u16::MAX))
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl TryFrom<String> for Size {
    type Error = Problem;

    fn try_from(word: String) -> Result<Self, Problem> {
        word.parse()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::support::dice::Seed;

    const SIZE: Size = Size::new(3, 5);

    #[test]
    fn positions_are_displayed_and_saved_from_one() {
        let at = Position::new(2, 4);
        assert_eq!((at.row(), at.column(), at.to_string()), (2, 4, "(3,5)".into()));
        assert_eq!(serde_json::to_string(&at).unwrap(), "[3,5]");
        assert_eq!(serde_json::from_str::<Position>("[3,5]").unwrap(), at);
        assert!(serde_json::from_str::<Position>("[0,5]").is_err());
    }

    #[test]
    fn a_size_is_parsed_in_several_spellings() {
        let parse = |word| Size::parse_in(word, SIZE, Size::new(10, 15));
        assert_eq!(["3x5", "3 X 5", "3×5"].map(parse), [Ok(SIZE), Ok(SIZE), Ok(SIZE)]);
        for word in ["2x5", "3x16", "3", "x", "3x5x7"] {
            assert!(parse(word).unwrap_err().cause().contains("from 3x5 to 10x15"));
        }
        assert_eq!(serde_json::to_string(&SIZE).unwrap(), "\"3x5\"");
        assert_eq!(Size::new(0, 0), Size::new(1, 1));
    }

    #[test]
    fn cells_are_listed_row_after_row() {
        assert!(SIZE.positions().map(|at| SIZE.index(at)).eq(0..SIZE.cells()));
        assert_eq!((SIZE.rows(), SIZE.columns(), SIZE.cells()), (3, 5, 15));
    }

    #[test]
    fn random_returns_every_cell_and_no_other() {
        let mut dice = Dice::new(Seed::new(1));
        let reached: BTreeSet<_> = (0..200).map(|_| SIZE.random(&mut dice)).collect();
        assert!(reached.into_iter().eq(SIZE.positions()));
    }

    #[test]
    fn wrap_continues_at_the_opposite_edge() {
        let around = |at| {
            Direction::ALL
                .map(|direction| format!("{direction}{}", SIZE.wrap(at, direction)))
                .concat()
        };
        assert_eq!(around(Position::new(0, 0)), "up(3,1)down(2,1)left(1,5)right(1,2)");
        assert_eq!(around(Position::new(2, 4)), "up(2,5)down(1,5)left(3,4)right(3,1)");
    }
}
