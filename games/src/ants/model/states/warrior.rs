//! The states of a warrior: guarding its hill, marching on a rival, advancing to a post, holding
//! it, and returning home.

use std::cmp::min_by_key;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Direction, Position};

use super::{State, Surroundings, delegate_state};
use crate::ants::meadow::paths::steps;
use crate::ants::units::Pace;

/// The number of steps that a warrior strays from the hill or the post that it defends.
const PATROL_STEPS: u16 = 2;

/// Returns whether `at` is in the area that the guards of the hill at `home` patrol.
pub fn is_at_home(at: Position, home: Position) -> bool {
    steps(at, home) <= PATROL_STEPS
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WarriorState {
    Guarding(Guarding),
    Marching(Marching),
    Returning(Returning),
    Advancing(Advancing),
    Holding(Holding),
}

delegate_state!(WarriorState: Guarding, Marching, Returning, Advancing, Holding);

impl WarriorState {
    pub const GUARDING: Self = Self::Guarding(Guarding);
    pub const RETURNING: Self = Self::Returning(Returning);

    /// Starts a march on the hill at `goal`, with this many ranks `ahead` of the warrior.
    pub fn marching(goal: Position, ahead: u8) -> Self {
        Self::Marching(Marching { goal, ahead })
    }

    /// Returns the site of the hill that the warrior is marching on, if it is marching.
    pub fn goal(self) -> Option<Position> {
        match self {
            Self::Marching(Marching { goal, .. }) => Some(goal),
            _ => None,
        }
    }

    pub fn advancing(post: Position) -> Self {
        Self::Advancing(Advancing { post })
    }

    /// Returns the place that the warrior holds, or is advancing to.
    pub fn post(self) -> Option<Position> {
        match self {
            Self::Advancing(Advancing { post }) | Self::Holding(Holding { post }) => Some(post),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guarding;

impl State<WarriorState> for Guarding {
    fn name(&self) -> &'static str {
        "guarding"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        let cell = around.meadow.random_neighbour(around.at, around.dice);
        if is_at_home(cell, around.home) { cell } else { around.step_toward_home() }
    }

    /// Only an order from the queen ends this state.
    fn next(&self, _: &Surroundings<'_>) -> Option<WarriorState> {
        None
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marching {
    goal: Position,
    /// The number of ranks that must still leave before this warrior does.
    ahead: u8,
}

impl Marching {
    /// Returns a measure of how far `cell` is from the straight line between `home` and the goal.
    /// It is only useful for comparisons.
    fn distance_from_line(self, cell: Position, home: Position) -> u32 {
        let from_home = |at: Position| {
            let between = |a: u16, b: u16| i32::from(a) - i32::from(b);
            (between(at.row(), home.row()), between(at.column(), home.column()))
        };
        let (line, cell) = (from_home(self.goal), from_home(cell));
        (line.0 * cell.1).abs_diff(line.1 * cell.0)
    }
}

impl State<WarriorState> for Marching {
    fn name(&self) -> &'static str {
        "marching"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        if self.ahead > 0 {
            self.ahead -= 1;
            return Guarding.walk(around);
        }
        let is_in_the_way = |cell| cell != self.goal && around.meadow.has_hill(cell);
        let [direct, other] = around.toward(self.goal);
        min_by_key(direct, other, |&cell| {
            (is_in_the_way(cell), self.distance_from_line(cell, around.home))
        })
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<WarriorState> {
        (!around.meadow.has_hill(self.goal)).then_some(WarriorState::RETURNING)
    }

    /// At most one step per cycle, even with boots, so that the army stays together.
    fn pace(&self, usual: Pace) -> Pace {
        usual.min(Pace::default())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Returning;

impl State<WarriorState> for Returning {
    fn name(&self) -> &'static str {
        "returning"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        around.step_toward_home()
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<WarriorState> {
        is_at_home(around.at, around.home).then_some(WarriorState::GUARDING)
    }
}

/// Returns a cell that is nearer to `goal`, and is not a rival's hill. If a hill blocks the only
/// such cell, the warrior steps aside.
fn step_past_hills(goal: Position, around: &Surroundings<'_>) -> Position {
    let is_free = |cell: &Position| around.meadow.hill_at(*cell).is_none_or(|it| it == around.hill);
    let neighbours = Direction::ALL.into_iter().filter_map(|direction| around.ahead(direction));
    let aside =
        neighbours.filter(|cell| cell.row() != goal.row() && cell.column() != goal.column());
    around.toward(goal).into_iter().chain(aside).find(is_free).unwrap_or(around.at)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advancing {
    post: Position,
}

impl State<WarriorState> for Advancing {
    fn name(&self) -> &'static str {
        "advancing"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        step_past_hills(self.post, around)
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<WarriorState> {
        let has_arrived = steps(around.at, self.post) <= PATROL_STEPS;
        has_arrived.then_some(WarriorState::Holding(Holding { post: self.post }))
    }
}

/// Patrols around a post, as a guard does around its hill.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holding {
    post: Position,
}

impl State<WarriorState> for Holding {
    fn name(&self) -> &'static str {
        "holding"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        let cell = around.meadow.random_neighbour(around.at, around.dice);
        let is_allowed = steps(cell, self.post) <= PATROL_STEPS && !around.meadow.has_hill(cell);
        if is_allowed { cell } else { step_past_hills(self.post, around) }
    }

    /// Only an order from the queen ends this state.
    fn next(&self, _: &Surroundings<'_>) -> Option<WarriorState> {
        None
    }
}
