//! A forager's states. She searches, follows a lead, and carries food home, unless she must flee.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Direction, Percent, Position};

use super::state::{State, hand_over};
use super::surroundings::Surroundings;
use crate::ants::measures::Pace;
use crate::ants::paths::direction;

// ANCHOR: foraging
/// The set is closed, so an enum holds it, and a change of state allocates nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Foraging {
    Searching(Searching),
    Following(Following),
    Carrying(Carrying),
    Fleeing(Fleeing),
}

hand_over!(Foraging: Searching, Following, Carrying, Fleeing);
// ANCHOR_END: foraging

impl Foraging {
    /// At home, the heading does not count.
    pub const FIRST: Self = Self::Searching(Searching { heading: Direction::Up });
    pub const FLEEING: Self = Self::Fleeing(Fleeing);

    /// Whether an ant in this state can be so laden.
    pub fn suits(self, is_laden: bool) -> bool {
        match self {
            Self::Searching(_) | Self::Following(_) => !is_laden,
            Self::Carrying(_) => is_laden,
            Self::Fleeing(_) => true,
        }
    }
}

const ODDS_OF_A_TURN: Percent = Percent::new(15);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Searching {
    heading: Direction,
}

impl State<Foraging> for Searching {
    fn name(&self) -> &'static str {
        "searching"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        if around.is_home()
            && let Some(cell) = around.along(around.trail())
        {
            return cell;
        }
        if around.is_home() || around.dice.chance(ODDS_OF_A_TURN) {
            self.heading = around.any_way();
        }
        loop {
            match around.ahead(self.heading) {
                Some(cell) => return cell,
                None => self.heading = around.any_way(),
            }
        }
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<Foraging> {
        if around.is_laden {
            return Some(Foraging::Carrying(Carrying));
        }
        let leads = around.food() | around.trail();
        (!leads.is_empty()).then_some(Foraging::Following(Following))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Following;

impl State<Foraging> for Following {
    fn name(&self) -> &'static str {
        "following"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        // If the trail leads only inward, she has come upon it from its far side.
        let leads = around.onward().or_else(|| around.trail());
        around.along(leads).unwrap_or_else(|| around.meadow.wander(around.at, around.dice))
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<Foraging> {
        if around.is_laden {
            return Some(Foraging::Carrying(Carrying));
        }
        if !around.onward().is_empty() {
            return None;
        }
        let heading = direction(around.home, around.at).unwrap_or(Direction::Up);
        Some(Foraging::Searching(Searching { heading }))
    }

    /// Each who finds nothing shortens the trail, so that a spent one misleads few.
    fn leave(&self, next: &Foraging, around: &mut Surroundings<'_>) {
        if let Foraging::Searching(_) = next {
            around.wipe_scent();
        }
    }
}

// ANCHOR: carrying
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carrying;

impl State<Foraging> for Carrying {
    fn name(&self) -> &'static str {
        "carrying"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        around.lay_scent();
        let [straight, other] = around.toward(around.home);
        if around.has_scent(straight) || !around.has_scent(other) { straight } else { other }
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<Foraging> {
        around.is_home().then_some(Foraging::FIRST)
    }
}
// ANCHOR_END: carrying

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fleeing;

impl State<Foraging> for Fleeing {
    fn name(&self) -> &'static str {
        "fleeing"
    }

    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
        around.homeward()
    }

    fn next(&self, around: &Surroundings<'_>) -> Option<Foraging> {
        around.is_home().then_some(Foraging::FIRST)
    }

    fn leave(&self, _: &Foraging, around: &mut Surroundings<'_>) {
        around.has_raised_the_alarm = true;
    }

    /// She outruns the column, so that her news comes in time.
    fn pace(&self, usual: Pace) -> Pace {
        usual + Pace::new(1)
    }
}
