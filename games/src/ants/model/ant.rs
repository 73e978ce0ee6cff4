//! The ants, with one type for each role.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Count, Position};

use super::states::forager::ForagerState;
use super::states::warrior::WarriorState;
use crate::ants::combat::{Fighter, Method, Plain, traced};
use crate::ants::units::{AntId, CasteIndex, Pace, Wounds};

#[derive(Serialize, Deserialize)]
pub(crate) struct Worker {
    pub id: AntId,
    pub caste: CasteIndex,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Forager {
    pub id: AntId,
    pub caste: CasteIndex,
    pub at: Position,
    /// Whether the forager is carrying food.
    pub laden: bool,
    /// Always `None` under the classic rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<ForagerState>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Warrior {
    pub id: AntId,
    pub caste: CasteIndex,
    pub at: Position,
    pub wins: Count,
    /// The outermost layer of the warrior's decorator chain.
    fighter: Box<dyn Fighter>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<WarriorState>,
    #[serde(default, skip_serializing_if = "crate::ants::is_default")]
    pub wounds: Wounds,
    /// A cache of `fighter.pace()`, so that a step does not have to call through every layer.
    #[serde(skip)]
    pace: Pace,
}

impl Warrior {
    pub fn new(
        id: AntId,
        caste: CasteIndex,
        at: Position,
        fighter: Box<dyn Fighter>,
        state: Option<WarriorState>,
        bus: &mut Bus,
    ) -> Self {
        let (wins, wounds, pace) = (Count::default(), Wounds::default(), pace_of(&*fighter, bus));
        Self { id, caste, at, wins, fighter, state, wounds, pace }
    }

    pub fn fighter(&self) -> &(dyn Fighter + 'static) {
        &*self.fighter
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn is_guarding(&self) -> bool {
        self.state == Some(WarriorState::GUARDING)
    }

    /// Returns the site of the hill that the warrior is marching on, if it is marching.
    pub fn goal(&self) -> Option<Position> {
        self.state?.goal()
    }

    /// Returns the goal of the warrior's party, or `None` for a guard.
    pub fn destination(&self, home: Position) -> Option<Position> {
        let state = self.state?;
        state.goal().or(state.post()).or((state == WarriorState::RETURNING).then_some(home))
    }

    /// Replaces the warrior's fighter with the result of `wrap`, which receives the old one.
    pub fn wrap_fighter(
        &mut self,
        bus: &mut Bus,
        wrap: impl FnOnce(Box<dyn Fighter>, &mut Bus) -> Box<dyn Fighter>,
    ) {
        self.fighter = wrap(std::mem::replace(&mut self.fighter, Box::new(Plain)), bus);
        self.update_pace(bus);
    }

    /// Recomputes the cached pace. The cache is not saved, so this is also needed after a load.
    pub fn update_pace(&mut self, bus: &mut Bus) {
        self.pace = pace_of(&*self.fighter, bus);
    }
}

fn pace_of(fighter: &dyn Fighter, bus: &mut Bus) -> Pace {
    // A fighter without perks is not traced, or the x-ray would show a call for every newborn.
    match fighter.inner() {
        Some(_) => traced(fighter, Method::Pace, bus, || fighter.pace()),
        None => fighter.pace(),
    }
}
