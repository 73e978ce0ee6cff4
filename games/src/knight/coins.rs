//! Money, which is the knight's score.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

/// An amount of money. Sums stop at the largest amount and never overflow.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Coins(u32);

impl Coins {
    pub(super) const MAX: Self = Self(u32::MAX);

    /// The price of walking one cell.
    pub(super) const STEP: Self = Self(5);

    /// That many coins.
    pub const fn new(coins: u32) -> Self {
        Self(coins)
    }

    /// How many coins.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// What is left after `paid`, or nothing.
    pub(super) fn less(self, paid: Self) -> Self {
        Self(self.0.saturating_sub(paid.0))
    }

    /// How it compares with `par`, as in `15 over par`.
    pub(super) fn against(self, par: Self) -> String {
        match self.cmp(&par) {
            Ordering::Less => format!("{} under par", par.less(self)),
            Ordering::Equal => "at par".into(),
            Ordering::Greater => format!("{} over par", self.less(par)),
        }
    }
}

impl Add for Coins {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }
}

impl AddAssign for Coins {
    fn add_assign(&mut self, more: Self) {
        *self = *self + more;
    }
}

impl Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
