//! Generates a level's board. The result depends only on the seed, the difficulty and the size.

use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Dice, Direction, Position, Problem, Seed, Size, choose};

use super::{Board, Field, Pose, Tile};

pub const MIN_SIZE: Size = Size::new(3, 5);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[display("{}", self.name())]
pub enum Difficulty {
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

    /// Returns the number of enemies and the number of obstacles on a board of `size`.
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

impl FromStr for Difficulty {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        choose("difficulty", word, Self::ALL.map(|difficulty| (difficulty.name(), difficulty)))
    }
}

pub fn generate(seed: Seed, difficulty: Difficulty, size: Size) -> Field {
    let mut board = Board::new(size);
    let size = board.size();
    let purpose = u64::from(size.rows()) << 16 | u64::from(size.columns()) << 8 | difficulty as u64;
    let dice = &mut Dice::for_purpose(seed, purpose);
    let (enemies, obstacles) = difficulty.counts(size);

    // Each search terminates: some free cell can always be blocked without disconnecting the rest,
    // and there are always more free cells than enemies.
    for _ in 0..obstacles {
        let at = random_free_cell(&board, dice, |at| stays_connected(&board, at));
        board[at] = Tile::Obstacle;
    }
    for placed in 0..enemies {
        let touches_group = |at| neighbours(size, at).any(|next| board[next].health() > 0);
        let at = random_free_cell(&board, dice, |at| placed == 0 || touches_group(at));
        board[at] = Tile::ENEMIES[dice.below(3) as usize];
    }
    let at = random_free_cell(&board, dice, |_| true);
    Field { board, knight: Pose { at, facing: Direction::Up } }
}

fn random_free_cell(
    board: &Board,
    dice: &mut Dice,
    is_suitable: impl Fn(Position) -> bool,
) -> Position {
    loop {
        let at = board.size().random(dice);
        if board.is_free(at) && is_suitable(at) {
            return at;
        }
    }
}

fn neighbours(size: Size, at: Position) -> impl Iterator<Item = Position> {
    Direction::ALL.into_iter().filter_map(move |direction| size.shift(at, direction.delta()))
}

/// Checks with a flood fill that the free cells stay connected if `obstacle` is added.
fn stays_connected(board: &Board, obstacle: Position) -> bool {
    let (mut flooded, size) = (board.clone(), board.size());
    flooded[obstacle] = Tile::Obstacle;
    let mut pending: Vec<_> = size.positions().filter(|&at| flooded.is_free(at)).take(1).collect();
    while let Some(at) = pending.pop() {
        flooded[at] = Tile::Obstacle;
        pending.extend(neighbours(size, at).filter(|&next| flooded.is_free(next)));
    }
    size.positions().all(|at| !flooded.is_free(at))
}
