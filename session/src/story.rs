//! A game's story: how it began and all that was done to it, from which it can be played again.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::engine::{GameKind, Values};
use tiltyard_patterns::memento::Cycle;

use super::act::Act;

/// A point in a story, by how many cycles and inputs have come before it.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub cycle: Cycle,
    pub inputs: usize,
}

impl Moment {
    /// The same point, counted from `start`. `None` if it is earlier.
    pub(super) fn since(self, start: Self) -> Option<Self> {
        let cycle = self.cycle.checked_sub(start.cycle)?;
        Some(Self { cycle, inputs: self.inputs.checked_sub(start.inputs)? })
    }
}

#[derive(Clone)]
pub struct Story {
    pub kind: GameKind,
    pub values: Values,
    /// Each with the cycle in which it came.
    pub(super) inputs: Vec<(Cycle, Act<'static>)>,
    pub cycles: Cycle,
}

impl Story {
    /// That of a game which has only just started.
    pub fn new(kind: GameKind, values: Values) -> Self {
        Self { kind, values, inputs: Vec::new(), cycles: 0 }
    }

    pub fn end(&self) -> Moment {
        Moment { cycle: self.cycles, inputs: self.inputs.len() }
    }

    /// The part up to the end of `cycle`.
    pub fn until(mut self, cycle: Cycle) -> Self {
        self.inputs.retain(|(when, _)| *when <= cycle);
        Self { cycles: cycle, ..self }
    }
}
