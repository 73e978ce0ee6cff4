//! The states of a forager: searching, following a trail, carrying food home, fleeing, and
//! travelling to a place that the queen has chosen.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Direction, Percent, Position};

use super::{State, Surroundings, delegate_state};
use crate::ants::meadow::paths::main_direction;
use crate::ants::units::Pace;

/// The current state of a forager. The set of states is fixed, so an enum can hold it and a
/// transition does not allocate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ForagerState {
    Searching(Searching),
    Following(Following),
    Carrying(Carrying),
    Fleeing(Fleeing),
    Travelling(Travelling),
}

delegate_state!(ForagerState: Searching, Following, Carrying, Fleeing, Travelling);

impl ForagerState {
    /// The state of a forager at home. Its heading is replaced when the ant leaves.
    pub const INITIAL: Self = Self::Searching(Searching { heading: Direction::Up });
    pub const FLEEING: Self = Self::Fleeing(Fleeing);

    pub fn travelling(goal: Position) -> Self {
        Self::Travelling(Travelling { goal })
    }

    /// Returns whether this state is possible for an ant that is, or is not, carrying food.
    pub fn is_consistent_with(self, is_laden: bool) -> bool {
        match self {
            Self::Searching(_) | Self::Following(_) | Self::Travelling(_) => !is_laden,
            Self::Carrying(_) => is_laden,
            Self::Fleeing(_) => true,
        }
    }
}

const TURN_ODDS: Percent = Percent::new(15);

/// Walks mostly straight ahead, until it is next to food or a trail.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Searching {
    heading: Direction,
}

impl State<ForagerState> for Searching {
    fn name(&self) -> &'static str {
        "searching"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        if around.is_home()
            && let Some(cell) = around.random_step(around.trail())
        {
            return cell;
        }
        if around.is_home() || around.dice.chance(TURN_ODDS) {
            self.heading = around.random_direction();
        }
        loop {
            match around.ahead(self.heading) {
                Some(cell) => return cell,
                None => self.heading = around.random_direction(),
            }
        }
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<ForagerState> {
        if around.is_laden {
            return Some(ForagerState::Carrying(Carrying));
        }
        let leads = around.food() | around.trail();
        (!leads.is_empty()).then_some(ForagerState::Following(Following))
    }
}

/// Walks toward food, or along a trail away from home.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Following;

impl State<ForagerState> for Following {
    fn name(&self) -> &'static str {
        "following"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        // If the trail leads only toward home, the ant has reached it from its far end.
        let leads = around.forward_directions().or_else(|| around.trail());
        let cell = around.random_step(leads);
        cell.unwrap_or_else(|| around.meadow.random_neighbour(around.at, around.dice))
    }

    // ANCHOR: following
    fn next(&self, around: &Surroundings<'_>) -> Option<ForagerState> {
        if around.is_laden {
            return Some(ForagerState::Carrying(Carrying));
        }
        // ANCHOR_END: following
        if !around.forward_directions().is_empty() {
            return None;
        }
        let heading = main_direction(around.home, around.at).unwrap_or(Direction::Up);
        Some(ForagerState::Searching(Searching { heading }))
    }

    /// An ant that finds nothing shortens the trail, so that few ants follow a trail with no food.
    fn leave(&self, next: &ForagerState, around: &mut Surroundings<'_>) {
        if let ForagerState::Searching(_) = next {
            around.remove_scent();
        }
    }
}

/// Carries food home, and lays a trail of scent on the way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carrying;

impl State<ForagerState> for Carrying {
    fn name(&self) -> &'static str {
        "carrying"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        around.lay_scent();
        // Prefer the direct step, unless only the other one is on an existing trail.
        let [direct, other] = around.toward(around.home);
        if around.has_scent(direct) || !around.has_scent(other) { direct } else { other }
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<ForagerState> {
        around.is_home().then_some(ForagerState::INITIAL)
    }
}

/// Runs home after escaping from a marching warrior, and raises the alarm there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fleeing;

impl State<ForagerState> for Fleeing {
    fn name(&self) -> &'static str {
        "fleeing"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        around.step_toward_home()
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<ForagerState> {
        around.is_home().then_some(ForagerState::INITIAL)
    }

    fn leave(&self, _: &ForagerState, around: &mut Surroundings<'_>) {
        around.has_raised_the_alarm = true;
    }

    /// A fleeing ant is faster than a marching army, so that the alarm comes before the attack.
    fn pace(&self, usual: Pace) -> Pace {
        usual + Pace::new(1)
    }
}

/// Walks straight to the place that the queen has chosen. It takes any food that it steps on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Travelling {
    pub goal: Position,
}

impl State<ForagerState> for Travelling {
    fn name(&self) -> &'static str {
        "travelling"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        around.toward(self.goal)[0]
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<ForagerState> {
        if around.is_laden {
            return Some(ForagerState::Carrying(Carrying));
        }
        let has_arrived = around.at == self.goal || !around.food().is_empty();
        has_arrived.then_some(ForagerState::Following(Following))
    }
}
