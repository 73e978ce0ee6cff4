//! The ants themselves, one type for each role, and the ids that tell them apart.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::caste::CasteIndex;
use super::fighter::{Fighter, Plain};
use super::measures::Pace;
use crate::{Count, Position};

/// An ant's number. It is never reused.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct AntId(Count);

impl AntId {
    /// Counts on to the next id and gives it, unless the ids have run out.
    pub fn advance(&mut self) -> Option<Self> {
        (self.0 < Count::MAX).then(|| {
            self.0 += 1;
            *self
        })
    }

    pub fn get(self) -> u64 {
        self.0.get()
    }
}

impl Display for AntId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What an ant does. The order is that in which a queen replaces a caste that has died out.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Forager,
    Warrior,
    #[default]
    Worker,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Worker {
    pub id: AntId,
    pub caste: CasteIndex,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Forager {
    pub id: AntId,
    pub caste: CasteIndex,
    pub at: Position,
    pub laden: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Warrior {
    pub id: AntId,
    pub caste: CasteIndex,
    pub at: Position,
    pub wins: Count,
    fighter: Box<dyn Fighter>,
    /// Kept beside the chain, so that a step does not have to walk it.
    #[serde(skip)]
    pace: Pace,
}

impl Warrior {
    pub fn new(id: AntId, caste: CasteIndex, at: Position, fighter: Box<dyn Fighter>) -> Self {
        Self { id, caste, at, wins: Count::default(), pace: fighter.pace(), fighter }
    }

    pub fn fighter(&self) -> &(dyn Fighter + 'static) {
        &*self.fighter
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// Replaces his fighter with what `dress` makes of it.
    pub fn dress(&mut self, dress: impl FnOnce(Box<dyn Fighter>) -> Box<dyn Fighter>) {
        self.fighter = dress(std::mem::replace(&mut self.fighter, Box::new(Plain)));
        self.pace = self.fighter.pace();
    }
}
