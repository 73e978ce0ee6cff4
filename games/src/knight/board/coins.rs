//! Coins: the cost of moves and attacks, and so the knight's score.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign};

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// An amount of money. Addition saturates at `u32::MAX` instead of overflowing.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize,
)]
pub struct Coins(u32);

impl Coins {
    pub(crate) const MAX: Self = Self(u32::MAX);

    /// The cost of walking one cell.
    pub(crate) const STEP: Self = Self(5);

    /// Creates an amount from a number of coins.
    pub const fn new(coins: u32) -> Self {
        Self(coins)
    }

    /// Returns the number of coins.
    pub const fn get(self) -> u32 {
        self.0
    }

    pub(crate) fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// Describes the difference from `par`, as in `15 over par`.
    pub(crate) fn compare_to_par(self, par: Self) -> String {
        match self.cmp(&par) {
            Ordering::Less => format!("{} under par", par.saturating_sub(self)),
            Ordering::Equal => "at par".into(),
            Ordering::Greater => format!("{} over par", self.saturating_sub(par)),
        }
    }
}

impl Add for Coins {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Coins {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
