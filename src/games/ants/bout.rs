//! One fighter's side of one duel: his wounds, what his layers have spent, and the x-ray's trail.

use super::measures::Points;
use crate::{Bus, Trail};

/// One fighter's side of one duel. Wounds are kept here, so the winner is whole again afterwards.
#[derive(Debug)]
pub struct Bout {
    pub(super) health: Points,
    depth: u32,
    /// One bit for each layer that has called `first_time`.
    spent: u64,
    trail: Option<Trail>,
}

impl Bout {
    pub(super) fn new(health: Points, is_xrayed: bool) -> Self {
        Self { health, depth: 0, spent: 0, trail: is_xrayed.then(Trail::default) }
    }

    /// The wounds that would kill him now.
    pub fn health(&self) -> Points {
        self.health
    }

    /// True the first time that the calling layer asks in this duel.
    pub fn first_time(&mut self) -> bool {
        let bit = 1_u64.rotate_left(self.depth);
        let is_first = self.spent & bit == 0;
        self.spent |= bit;
        is_first
    }

    /// Makes a `call` that hands `value` one layer further in, to the one of that `name`.
    #[track_caller]
    pub(super) fn inward(
        &mut self,
        name: impl FnOnce() -> &'static str,
        value: Points,
        call: impl FnOnce(&mut Self) -> Points,
    ) -> Points {
        if let Some(trail) = &mut self.trail {
            trail.enter(name(), value);
        }
        self.depth += 1;
        let result = call(self);
        self.depth -= 1;
        if let Some(trail) = &mut self.trail {
            trail.leave(result);
        }
        result
    }

    /// Shows the way of the latest call.
    pub(super) fn xray(&mut self, bus: &mut Bus) {
        if let Some(trail) = &mut self.trail {
            trail.xray(bus);
        }
    }
}
