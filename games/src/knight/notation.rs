//! How a walk is written: a letter for its way, and a digit for its length.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Direction, Problem, number_in, within};

pub(super) fn letter_of(way: Direction) -> char {
    match way {
        Direction::Up => 'U',
        Direction::Down => 'D',
        Direction::Left => 'L',
        Direction::Right => 'R',
    }
}

pub(super) fn way_of(letter: char) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&way| letter_of(way) == letter)
}

/// The cells of one walk: from 1 to 9.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub(super) struct Steps(u8);

impl Steps {
    pub const ONE: Self = Self(1);
    pub const MOST: usize = 9;

    pub fn parse(digits: &str) -> Result<Self, Problem> {
        number_in(digits, 1..=9).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Steps {
    type Error = Problem;

    fn try_from(steps: u8) -> Result<Self, Problem> {
        within(steps, 1..=9).map(Self)
    }
}
