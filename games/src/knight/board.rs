//! The board, and the effect of an attack on it. Play, previews and the solver all use these rules.

pub mod attack;
pub mod coins;
pub mod file;
pub mod generator;

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tiltyard_patterns::{Direction, Grid, Piece, Position, Problem, Size, Tint, text};

use self::attack::Attack;

const MAX_ROWS: u16 = 10;
const MAX_COLUMNS: u16 = 15;
pub const MAX_SIZE: Size = Size::new(MAX_ROWS, MAX_COLUMNS);
pub const MAX_CELLS: usize = (MAX_ROWS * MAX_COLUMNS) as usize;

/// The maximum length of one walk, which is typed as a single digit.
pub const MAX_STEPS: u8 = 9;

pub fn direction_letter(direction: Direction) -> char {
    match direction {
        Direction::Up => 'U',
        Direction::Down => 'D',
        Direction::Left => 'L',
        Direction::Right => 'R',
    }
}

/// The content of a cell. The knight is not a tile, so the cell that he is on counts as free.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tile {
    Free,
    Enemy1,
    Enemy2,
    Enemy3,
    Obstacle,
}

impl Tile {
    pub const ENEMIES: [Self; 3] = [Self::Enemy1, Self::Enemy2, Self::Enemy3];

    pub fn from_symbol(symbol: char) -> Result<Self, Problem> {
        let mut all = [Self::Free, Self::Obstacle].into_iter().chain(Self::ENEMIES);
        all.find(|tile| tile.symbol() == symbol).ok_or_else(|| {
            let symbol = text::quoted(&symbol.to_string());
            Problem::new(format!("unknown mark {symbol}; a board has only . # $ 1 2 3"))
        })
    }

    pub fn symbol(self) -> char {
        ['.', '1', '2', '3', '#'][self as usize]
    }

    /// Returns how many more hits it takes to kill this enemy, or 0 for any other tile.
    pub fn health(self) -> u8 {
        [0, 1, 2, 3, 0][self as usize]
    }
}

/// The knight's position and the direction that he faces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pose {
    pub at: Position,
    pub facing: Direction,
}

/// The effect of an attack on one enemy.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub at: Position,
    /// The enemy after the hit, or `Free` if he died.
    pub remaining: Tile,
    /// His position after the hit. It equals `at` unless he was pushed.
    pub to: Position,
}

impl Hit {
    pub fn kills(&self) -> bool {
        self.remaining == Tile::Free
    }

    pub fn pushes(&self) -> bool {
        self.to != self.at
    }
}

pub type Hits = SmallVec<[Hit; 4]>;

/// A grid of tiles. They are in a fixed-size array, because the solver copies millions of boards.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Board {
    size: Size,
    tiles: [Tile; MAX_CELLS],
}

impl Board {
    /// Creates an empty board. The size is clamped to [`MAX_SIZE`].
    pub fn new(size: Size) -> Self {
        let size = Size::new(size.rows().min(MAX_ROWS), size.columns().min(MAX_COLUMNS));
        Self { size, tiles: [Tile::Free; MAX_CELLS] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn enemies(&self) -> impl Iterator<Item = Position> {
        self.size.positions().filter(|&at| self[at].health() > 0)
    }

    pub fn is_cleared(&self) -> bool {
        self.enemies().next().is_none()
    }

    pub fn is_free(&self, at: Position) -> bool {
        self.size.contains(at) && self[at] == Tile::Free
    }

    /// Returns the cells that `attack` strikes from `pose`, farthest first. Attacks do not wrap.
    pub fn struck_cells(&self, pose: Pose, attack: &Attack) -> impl Iterator<Item = Position> {
        attack.offsets(pose.facing).filter_map(move |offset| self.size.shift(pose.at, offset))
    }

    /// Damages every struck enemy, then pushes the survivors, farthest first, and returns the hits.
    pub fn strike(&mut self, pose: Pose, attack: &Attack) -> Hits {
        let mut hits = Hits::new();
        for at in self.struck_cells(pose, attack) {
            let remaining = match self[at] {
                Tile::Enemy3 => Tile::Enemy2,
                Tile::Enemy2 => Tile::Enemy1,
                Tile::Enemy1 => Tile::Free,
                Tile::Free | Tile::Obstacle => continue,
            };
            hits.push(Hit { at, remaining, to: at });
        }
        for hit in &hits {
            self[hit.at] = hit.remaining;
        }
        for hit in hits.iter_mut().filter(|hit| !hit.kills()) {
            for _ in 0..attack.push_distance() {
                match self.size.shift(hit.to, pose.facing.delta()) {
                    Some(next) if self[next] == Tile::Free && next != pose.at => hit.to = next,
                    _ => break,
                }
            }
            self[hit.at] = Tile::Free;
            self[hit.to] = hit.remaining;
        }
        hits
    }

    /// Returns `board` with `row` added at the bottom. Pass `None` for the first row.
    pub fn with_row(board: Option<Self>, row: &[Tile]) -> Result<Self, Problem> {
        let rows_above = board.as_ref().map_or(0, |board| board.size.rows());
        let columns = u16::try_from(row.len()).ok().filter(|n| (1..=MAX_COLUMNS).contains(n));
        let Some(columns) = columns.filter(|_| rows_above < MAX_ROWS) else {
            return Err(Problem::new(format!(
                "a board has 1 to {MAX_ROWS} rows of 1 to {MAX_COLUMNS} cells"
            )));
        };
        let mut board = board.unwrap_or_else(|| Self::new(Size::new(1, columns)));
        if columns != board.size.columns() {
            let expected = board.size.columns();
            return Err(Problem::new(format!(
                "this row has {columns} cells, but the first has {expected}"
            )));
        }
        board.size = Size::new(rows_above + 1, columns);
        let start = board.size.index(Position::new(rows_above, 0));
        board.tiles[start..][..row.len()].copy_from_slice(row);
        Ok(board)
    }
}

impl Index<Position> for Board {
    type Output = Tile;

    fn index(&self, at: Position) -> &Tile {
        &self.tiles[self.size.index(at)]
    }
}

impl IndexMut<Position> for Board {
    fn index_mut(&mut self, at: Position) -> &mut Tile {
        &mut self.tiles[self.size.index(at)]
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        let rows = board.tiles[..board.size.cells()].chunks(board.size.columns().into());
        rows.map(|row| row.iter().map(|tile| tile.symbol()).collect()).collect()
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = Problem;

    fn try_from(rows: Vec<String>) -> Result<Self, Problem> {
        let mut board = None;
        for row in rows {
            let tiles = row.chars().map(Tile::from_symbol).collect::<Result<Vec<_>, _>>()?;
            board = Some(Self::with_row(board, &tiles)?);
        }
        board.ok_or_else(|| Problem::new("a board needs a row"))
    }
}

/// A board with the knight on it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    pub board: Board,
    pub knight: Pose,
}

impl Field {
    /// Checks that the knight is on a free cell.
    pub fn validate(&self) -> Result<(), Problem> {
        if self.board.is_free(self.knight.at) {
            return Ok(());
        }
        Err(Problem::new(format!("{} is not a free cell", self.knight.at)).at("knight.at"))
    }

    /// Draws the board, with symbols for text displays and pieces for graphical ones.
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::numbered(self.board.size());
        for at in self.board.size().positions() {
            let (symbol, tint, piece) = match self.board[at] {
                _ if at == self.knight.at => ('$', Tint::Good, Piece::Hero(self.knight.facing)),
                Tile::Free => continue,
                wall @ Tile::Obstacle => (wall.symbol(), Tint::Plain, Piece::Wall),
                enemy => (enemy.symbol(), Tint::Bad, Piece::Foe(enemy.health())),
            };
            grid.put(at, [' ', symbol], tint);
            grid.put_piece(at, piece);
        }
        grid
    }
}
