//! One fighter's side of one duel: his wounds, and what his layers have spent.

use super::measures::Points;

/// One fighter's side of one duel. His wounds are counted here, and not in his layers.
#[derive(Debug)]
pub struct Bout {
    pub(super) health: Points,
    depth: u32,
    /// One bit for each layer that has called `first_time`.
    spent: u64,
}

impl Bout {
    pub(super) fn new(health: Points) -> Self {
        Self { health, depth: 0, spent: 0 }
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

    /// Makes a `call` one layer further in.
    #[inline]
    pub(super) fn inward(&mut self, call: impl FnOnce(&mut Self) -> Points) -> Points {
        self.depth += 1;
        let result = call(self);
        self.depth -= 1;
        result
    }
}
