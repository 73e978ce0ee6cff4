//! Newtypes for ids and quantities. Their arithmetic never overflows.

use std::num::{NonZeroU16, NonZeroU32};
use std::ops::{Add, Mul, Sub};

use derive_more::{Display, Into};
use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Count, Tint};

/// An ant's number. Numbers are never reused.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize,
)]
// The JSON is the same without this attribute, but a large farm loads more slowly.
#[serde(transparent)]
pub(crate) struct AntId(Count);

impl AntId {
    /// Increments this id and returns the new value, or `None` if there are no ids left.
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

/// A hill's number, starting at 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
pub(crate) struct HillId(NonZeroU32);

impl HillId {
    pub fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index.try_into().unwrap_or(u32::MAX)))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    pub fn tint(self) -> Tint {
        Tint::Side(self.0.get() - 1)
    }
}

/// An index into a hill's list of castes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct CasteIndex(u16);

impl CasteIndex {
    pub fn new(index: usize) -> Self {
        Self(index.try_into().unwrap_or(u16::MAX))
    }

    pub fn get(self) -> usize {
        self.0.into()
    }
}

/// An amount of damage or health.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, Into)]
pub struct Points(u32);

impl Points {
    /// Creates a number of points.
    pub const fn new(points: u32) -> Self {
        Self(points)
    }

    /// Returns the number of points.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// Returns half of the points, rounded down.
    #[must_use]
    pub const fn half(self) -> Self {
        Self(self.0 / 2)
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }
}

/// Subtraction stops at 0.
impl Sub for Points {
    type Output = Self;

    fn sub(self, less: Self) -> Self {
        Self(self.0.saturating_sub(less.0))
    }
}

impl Mul<u32> for Points {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

/// The health that a warrior has lost and not yet regained.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wounds(u16);

impl Wounds {
    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    pub fn points(self) -> Points {
        Points(self.0.into())
    }

    pub fn add(&mut self, more: Points) {
        self.0 = self.0.saturating_add(more.0.try_into().unwrap_or(u16::MAX));
    }

    pub fn heal_one(&mut self) {
        self.0 = self.0.saturating_sub(1);
    }
}

/// A number of steps per cycle. The default is 1, the pace of a plain warrior.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Into)]
#[into(u32)]
pub struct Pace(u8);

impl Pace {
    /// Creates a pace of `steps` per cycle.
    pub const fn new(steps: u8) -> Self {
        Self(steps)
    }

    /// Returns the number of steps per cycle.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self(1)
    }
}

impl Add for Pace {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }
}

/// A caste's weight in the mix of ants that a queen aims for.
///
/// Shares of 1, 1 and 2 mean 25%, 25% and 50%.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Share(NonZeroU16);

impl Share {
    /// Creates a share. Every caste must have a share, so a weight of 0 becomes 1.
    pub fn new(weight: u16) -> Self {
        NonZeroU16::new(weight).map_or_else(Self::default, Self)
    }

    /// Returns the weight.
    pub fn get(self) -> u16 {
        self.0.get()
    }
}

impl Default for Share {
    fn default() -> Self {
        Self(NonZeroU16::MIN)
    }
}

/// A number of pieces of food.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Food(pub u32);

impl Food {
    pub fn add_one(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    /// Takes one piece. Returns `false` if there is none.
    pub fn take_one(&mut self) -> bool {
        self.pay(Self(1), Self(0))
    }

    /// Takes `price` and returns `true`, unless that would use any of the `reserve`.
    pub fn pay(&mut self, price: Self, reserve: Self) -> bool {
        let can_pay = self.0.saturating_sub(reserve.0) >= price.0;
        if can_pay {
            self.0 -= price.0;
        }
        can_pay
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_on_points_saturates() {
        let [three, max] = [3, u32::MAX].map(Points::new);
        assert_eq!([three * 2, three - max, three.half()].map(Points::get), [6, 0, 1]);
        assert_eq!([max + three, max * 2], [max; 2]);
    }
}
