//! Makes a level's board from the seed, the difficulty and the size, and from nothing else.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Dice, Direction, Position, Problem, Seed, Size};

use super::board::{Board, Field, Pose, Tile};

pub(super) const SMALLEST: Size = Size::new(3, 5);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// The enemies and the obstacles on a board of `size`.
    fn counts(self, size: Size) -> (usize, usize) {
        let (enemies, obstacles) = match self {
            Self::Easy => (5, 5),
            Self::Medium => (10, 5),
            Self::Hard => (10, 10),
        };
        let rounded = |percent: usize| (size.cells() * percent + 50) / 100;
        (rounded(enemies).max(2), rounded(obstacles))
    }
}

impl Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        let found = Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(word));
        found.ok_or_else(|| Problem::unknown("difficulty", word, Self::ALL.map(Self::name)))
    }
}

pub(super) fn generate(seed: Seed, difficulty: Difficulty, size: Size) -> Field {
    let mut board = Board::new(size);
    let size = board.size();
    let purpose = u64::from(size.rows()) << 16 | u64::from(size.columns()) << 8 | difficulty as u64;
    let dice = &mut Dice::for_purpose(seed, purpose);
    let (enemies, obstacles) = difficulty.counts(size);

    // Some cell can always be spared without parting the rest, and the rest always outnumber the
    // enemies, so each search ends.
    for _ in 0..obstacles {
        let at = free_cell(&board, dice, |at| stays_joined(&board, at));
        board[at] = Tile::Obstacle;
    }
    for placed in 0..enemies {
        let touches_group = |at| neighbours(size, at).any(|next| board[next].hits() > 0);
        let at = free_cell(&board, dice, |at| placed == 0 || touches_group(at));
        board[at] = Tile::ENEMIES[dice.below(3) as usize];
    }
    let at = free_cell(&board, dice, |_| true);
    Field { board, knight: Pose { at, facing: Direction::Up } }
}

fn free_cell(board: &Board, dice: &mut Dice, fits: impl Fn(Position) -> bool) -> Position {
    loop {
        let at = board.size().random(dice);
        if board.is_free(at) && fits(at) {
            return at;
        }
    }
}

fn neighbours(size: Size, at: Position) -> impl Iterator<Item = Position> {
    Direction::ALL.into_iter().filter_map(move |way| size.shift(at, way.delta()))
}

/// Whether the free cells would all still be joined with one more obstacle, at `obstacle`.
fn stays_joined(board: &Board, obstacle: Position) -> bool {
    let (mut flooded, size) = (board.clone(), board.size());
    flooded[obstacle] = Tile::Obstacle;
    let mut shore: Vec<_> = size.positions().filter(|&at| flooded.is_free(at)).take(1).collect();
    while let Some(at) = shore.pop() {
        flooded[at] = Tile::Obstacle;
        shore.extend(neighbours(size, at).filter(|&next| flooded.is_free(next)));
    }
    size.positions().all(|at| !flooded.is_free(at))
}
