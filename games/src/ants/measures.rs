//! The units in which the farm is measured. Their arithmetic never overflows.

use std::fmt::{self, Display};
use std::num::NonZeroU16;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// The force of a blow, the depth of a wound, or health.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u32);

impl Points {
    /// That many points.
    pub const fn new(points: u32) -> Self {
        Self(points)
    }

    /// How many points.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// Half as many, rounded down.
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

/// Stops at 0.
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

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The points of health that a warrior has not yet got back.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Wounds(u16);

impl Wounds {
    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde calls it so")]
    pub fn are_none(&self) -> bool {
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

/// Steps in each cycle. A plain warrior takes 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pace(u8);

impl Pace {
    /// That many steps.
    pub const fn new(steps: u8) -> Self {
        Self(steps)
    }

    /// How many steps.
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

/// A caste's weight in a queen's mix. Shares of 1, 1 and 2 mean a quarter, a quarter and a half.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Share(NonZeroU16);

impl Share {
    /// A share of this weight. Every caste has some share, so 0 counts as 1.
    pub fn new(weight: u16) -> Self {
        NonZeroU16::new(weight).map_or_else(Self::default, Self)
    }

    /// The weight.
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
#[serde(transparent)]
pub(super) struct Food(pub u32);

impl Food {
    pub fn add_one(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    /// Takes a piece, and says whether there was one.
    pub fn take_one(&mut self) -> bool {
        self.pay(Self(1), Self(0))
    }

    /// Takes `price` if that leaves `reserve` untouched, and says whether it did.
    pub fn pay(&mut self, price: Self, reserve: Self) -> bool {
        let can_pay = self.0.saturating_sub(reserve.0) >= price.0;
        if can_pay {
            self.0 -= price.0;
        }
        can_pay
    }

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde calls it so")]
    pub fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_stop_at_both_ends() {
        let [three, most] = [3, u32::MAX].map(Points::new);
        assert_eq!([three * 2, three - most, three.half()].map(Points::get), [6, 0, 1]);
        assert_eq!([most + three, most * 2], [most; 2]);
    }
}
