//! The ants themselves, one type for each role.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Count, Position};

use super::fighter::{Fighter, Plain, xrayed};
use super::ids::{AntId, CasteIndex};
use super::measures::{Pace, Wounds};
use super::states::{Duty, Foraging};
use super::tap::Ask;

// ANCHOR: worker
#[derive(Serialize, Deserialize)]
pub(super) struct Worker {
    pub id: AntId,
    pub caste: CasteIndex,
}
// ANCHOR_END: worker

#[derive(Serialize, Deserialize)]
pub(super) struct Forager {
    pub id: AntId,
    pub caste: CasteIndex,
    pub at: Position,
    pub laden: bool,
    /// The classic rules give an ant none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<Foraging>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Warrior {
    pub id: AntId,
    pub caste: CasteIndex,
    pub at: Position,
    pub wins: Count,
    fighter: Box<dyn Fighter>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<Duty>,
    #[serde(default, skip_serializing_if = "Wounds::are_none")]
    pub wounds: Wounds,
    /// Kept beside the chain, so that a step does not have to walk it.
    #[serde(skip)]
    pace: Pace,
}

impl Warrior {
    pub fn new(
        id: AntId,
        caste: CasteIndex,
        at: Position,
        fighter: Box<dyn Fighter>,
        state: Option<Duty>,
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

    /// Replaces his fighter with what `dress` makes of it.
    pub fn dress(
        &mut self,
        bus: &mut Bus,
        dress: impl FnOnce(Box<dyn Fighter>, &mut Bus) -> Box<dyn Fighter>,
    ) {
        self.fighter = dress(std::mem::replace(&mut self.fighter, Box::new(Plain)), bus);
        self.learn_pace(bus);
    }

    /// Asks his layers for his pace, which a save does not hold.
    pub fn learn_pace(&mut self, bus: &mut Bus) {
        self.pace = pace_of(&*self.fighter, bus);
    }
}

fn pace_of(fighter: &dyn Fighter, bus: &mut Bus) -> Pace {
    // Each newborn would show a decorator with nothing to decorate.
    match fighter.inner() {
        Some(_) => xrayed(fighter, Ask::Pace, bus, || fighter.pace()),
        None => fighter.pace(),
    }
}
