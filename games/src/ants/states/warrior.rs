//! A warrior's states. He guards until the queen sends him, marches, and returns if he has won.

use std::cmp::min_by_key;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Position;

use super::state::{State, hand_over};
use super::surroundings::Surroundings;
use crate::ants::measures::Pace;
use crate::ants::paths::steps;

/// Whether `at` is on the ground that guards keep to.
#[inline]
pub fn is_at_home(at: Position, home: Position) -> bool {
    steps(at, home) <= 2
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Duty {
    Guarding(Guarding),
    Marching(Marching),
    Returning(Returning),
}

hand_over!(Duty: Guarding, Marching, Returning);

impl Duty {
    pub const GUARDING: Self = Self::Guarding(Guarding);

    /// A march on the hill at `goal`, in a column that has so many ranks `ahead` of him.
    pub fn marching(goal: Position, ahead: u8) -> Self {
        Self::Marching(Marching { goal, ahead })
    }

    /// The site of the hill that he marches on.
    pub fn goal(self) -> Option<Position> {
        match self {
            Self::Marching(Marching { goal, .. }) => Some(goal),
            Self::Guarding(_) | Self::Returning(_) => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guarding;

impl State<Duty> for Guarding {
    fn name(&self) -> &'static str {
        "guarding"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        let cell = around.meadow.wander(around.at, around.dice);
        if is_at_home(cell, around.home) { cell } else { around.homeward() }
    }

    /// Only the queen's order ends it.
    fn next(&self, _: &Surroundings<'_>) -> Option<Duty> {
        None
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marching {
    goal: Position,
    /// The ranks that have still to set out before his.
    ahead: u8,
}

impl Marching {
    /// How far `cell` is off the straight line from `home` to the goal, in no particular unit.
    fn drift(self, cell: Position, home: Position) -> u32 {
        let from_home = |at: Position| {
            let between = |a: u16, b: u16| i32::from(a) - i32::from(b);
            (between(at.row(), home.row()), between(at.column(), home.column()))
        };
        let (line, cell) = (from_home(self.goal), from_home(cell));
        (line.0 * cell.1).abs_diff(line.1 * cell.0)
    }
}

impl State<Duty> for Marching {
    fn name(&self) -> &'static str {
        "marching"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        if self.ahead > 0 {
            self.ahead -= 1;
            return Guarding.walk(around);
        }
        let is_in_the_way = |cell| cell != self.goal && around.meadow.has_hill(cell);
        let [one, other] = around.toward(self.goal);
        min_by_key(one, other, |&cell| (is_in_the_way(cell), self.drift(cell, around.home)))
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<Duty> {
        (!around.meadow.has_hill(self.goal)).then_some(Duty::Returning(Returning))
    }

    /// He keeps step with the others, whatever boots he wears.
    fn pace(&self, usual: Pace) -> Pace {
        usual.min(Pace::default())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Returning;

impl State<Duty> for Returning {
    fn name(&self) -> &'static str {
        "returning"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        around.homeward()
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<Duty> {
        is_at_home(around.at, around.home).then_some(Duty::GUARDING)
    }
}
