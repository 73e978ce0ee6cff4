//! The board, and what a blow does to it. Play, previews and the solver all strike through here.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tiltyard_patterns::{Direction, Position, Problem, Size, text};

use super::attack::Attack;

const MOST_ROWS: u16 = 10;
const MOST_COLUMNS: u16 = 15;
pub(super) const LARGEST: Size = Size::new(MOST_ROWS, MOST_COLUMNS);
pub(super) const MOST_CELLS: usize = (MOST_ROWS * MOST_COLUMNS) as usize;

/// What is in a cell, the knight apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Tile {
    Free,
    Enemy1,
    Enemy2,
    Enemy3,
    Obstacle,
}

impl Tile {
    pub const ENEMIES: [Self; 3] = [Self::Enemy1, Self::Enemy2, Self::Enemy3];

    pub fn from_mark(mark: char) -> Result<Self, Problem> {
        let mut all = [Self::Free, Self::Obstacle].into_iter().chain(Self::ENEMIES);
        all.find(|tile| tile.mark() == mark).ok_or_else(|| {
            let mark = text::quoted(&mark.to_string());
            Problem::new(format!("unknown mark {mark}; a board has only . # $ 1 2 3"))
        })
    }

    pub fn mark(self) -> char {
        ['.', '1', '2', '3', '#'][self as usize]
    }

    /// The hits that an enemy has left, or 0 for anything else.
    #[inline]
    pub fn hits(self) -> u8 {
        [0, 1, 2, 3, 0][self as usize]
    }
}

/// Where the knight stands and the way that he faces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Pose {
    pub at: Position,
    pub facing: Direction,
}

/// What a blow did to one enemy.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hit {
    pub at: Position,
    /// What is left of him.
    pub left: Tile,
    /// Where he ends up, which is `at` unless he was pushed.
    pub to: Position,
}

impl Hit {
    #[inline]
    pub fn kills(&self) -> bool {
        self.left == Tile::Free
    }

    pub fn pushes(&self) -> bool {
        self.to != self.at
    }
}

pub(super) type Hits = SmallVec<[Hit; 4]>;

/// The tiles are in an array, since the solver copies millions of boards.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub(super) struct Board {
    size: Size,
    tiles: [Tile; MOST_CELLS],
}

impl Board {
    /// A free board of `size`, cut down to the largest that there is.
    pub fn new(size: Size) -> Self {
        let size = Size::new(size.rows().min(MOST_ROWS), size.columns().min(MOST_COLUMNS));
        Self { size, tiles: [Tile::Free; MOST_CELLS] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn enemies(&self) -> impl Iterator<Item = Position> {
        self.size.positions().filter(|&at| self[at].hits() > 0)
    }

    pub fn is_cleared(&self) -> bool {
        self.enemies().next().is_none()
    }

    pub fn is_free(&self, at: Position) -> bool {
        self.size.contains(at) && self[at] == Tile::Free
    }

    /// The cells that `attack` strikes from `pose`, the farthest first. It never crosses an edge.
    #[inline]
    pub fn struck(&self, pose: Pose, attack: &Attack) -> impl Iterator<Item = Position> {
        attack.offsets(pose.facing).filter_map(move |offset| self.size.shift(pose.at, offset))
    }

    /// Wounds every struck enemy, and then pushes the survivors, the farthest first.
    #[inline]
    pub fn strike(&mut self, pose: Pose, attack: &Attack) -> Hits {
        let mut hits = Hits::new();
        for at in self.struck(pose, attack) {
            let left = match self[at] {
                Tile::Enemy3 => Tile::Enemy2,
                Tile::Enemy2 => Tile::Enemy1,
                Tile::Enemy1 => Tile::Free,
                Tile::Free | Tile::Obstacle => continue,
            };
            hits.push(Hit { at, left, to: at });
        }
        for hit in &hits {
            self[hit.at] = hit.left;
        }
        for hit in hits.iter_mut().filter(|hit| !hit.kills()) {
            for _ in 0..attack.push() {
                match self.size.shift(hit.to, pose.facing.delta()) {
                    Some(next) if self[next] == Tile::Free && next != pose.at => hit.to = next,
                    _ => break,
                }
            }
            self[hit.at] = Tile::Free;
            self[hit.to] = hit.left;
        }
        hits
    }

    /// Adds a row below the others. `board` is `None` before the first.
    pub fn with_row(board: Option<Self>, row: &[Tile]) -> Result<Self, Problem> {
        let above = board.as_ref().map_or(0, |board| board.size.rows());
        let columns = u16::try_from(row.len()).ok().filter(|n| (1..=MOST_COLUMNS).contains(n));
        let Some(columns) = columns.filter(|_| above < MOST_ROWS) else {
            return Err(Problem::new(format!(
                "a board has 1 to {MOST_ROWS} rows of 1 to {MOST_COLUMNS} cells"
            )));
        };
        let mut board = board.unwrap_or_else(|| Self::new(Size::new(1, columns)));
        if columns != board.size.columns() {
            let expected = board.size.columns();
            return Err(Problem::new(format!(
                "this row has {columns} cells, but the first has {expected}"
            )));
        }
        board.size = Size::new(above + 1, columns);
        let start = board.size.index(Position::new(above, 0));
        board.tiles[start..][..row.len()].copy_from_slice(row);
        Ok(board)
    }
}

impl Index<Position> for Board {
    type Output = Tile;

    #[inline]
    fn index(&self, at: Position) -> &Tile {
        &self.tiles[self.size.index(at)]
    }
}

impl IndexMut<Position> for Board {
    #[inline]
    fn index_mut(&mut self, at: Position) -> &mut Tile {
        &mut self.tiles[self.size.index(at)]
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        let rows = board.tiles[..board.size.cells()].chunks(board.size.columns().into());
        rows.map(|row| row.iter().map(|tile| tile.mark()).collect()).collect()
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = Problem;

    fn try_from(rows: Vec<String>) -> Result<Self, Problem> {
        let mut board = None;
        for row in rows {
            let tiles = row.chars().map(Tile::from_mark).collect::<Result<Vec<_>, _>>()?;
            board = Some(Self::with_row(board, &tiles)?);
        }
        board.ok_or_else(|| Problem::new("a board needs a row"))
    }
}

/// A board with the knight on it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Field {
    pub board: Board,
    pub knight: Pose,
}

impl Field {
    pub fn check(&self) -> Result<(), Problem> {
        if self.board.is_free(self.knight.at) {
            return Ok(());
        }
        Err(Problem::new(format!("{} is not a free cell", self.knight.at)).at("knight.at"))
    }
}
