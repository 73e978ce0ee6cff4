//! Decorator: the [`Fighter`] that plain warriors and perks both are, and the way inward.

use serde::{Deserialize, Serialize};

use super::bout::Bout;
use super::measures::{Pace, Points};
use crate::Percent;

// ANCHOR: fighter
/// Anything that fights: a plain warrior, or a perk around another fighter.
///
/// Every method forwards inward by default, so a perk overrides only what it changes.
#[typetag::serde]
pub trait Fighter {
    /// What this layer is called.
    fn name(&self) -> &'static str;

    /// The fighter that this one wraps.
    fn inner(&self) -> Option<&Inner>;

    /// Gives up the fighter that this one wraps.
    fn into_inner(self: Box<Self>) -> Option<Inner>;

    /// The blow that he deals when the die shows `roll`.
    fn strike(&self, roll: Points, bout: &mut Bout) -> Points {
        self.inner().map_or(roll, |inner| inner.strike(roll, bout))
    }

    /// The wound that `blow` gives him.
    fn suffer(&self, blow: Points, bout: &mut Bout) -> Points {
        self.inner().map_or(blow, |inner| inner.suffer(blow, bout))
    }
    // ANCHOR_END: fighter

    /// The wounds that it takes to kill him.
    fn health(&self) -> Points {
        self.inner().map_or(Points::new(12), Inner::health)
    }

    /// His steps in each cycle. It is asked when his layers change, not in every cycle.
    fn pace(&self) -> Pace {
        self.inner().map_or_else(Pace::default, Inner::pace)
    }

    /// His odds of killing a forager, where a plain warrior's are `plain`.
    fn kill_odds(&self, plain: Percent) -> Percent {
        self.inner().map_or(plain, |inner| inner.kill_odds(plain))
    }

    /// His odds of destroying a hill, where a plain warrior's are `plain`.
    fn raid_odds(&self, plain: Percent) -> Percent {
        self.inner().map_or(plain, |inner| inner.raid_odds(plain))
    }
}

/// The warrior at the core of every chain.
#[derive(Debug, Serialize, Deserialize)]
pub struct Plain;

#[typetag::serde(name = "ants.plain")]
impl Fighter for Plain {
    fn name(&self) -> &'static str {
        "plain"
    }

    fn inner(&self) -> Option<&Inner> {
        None
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        None
    }
}

/// The `Box<dyn Fighter>` that a perk holds. Each method calls the one of that name on it.
#[derive(Serialize, Deserialize)]
pub struct Inner(pub(super) Box<dyn Fighter>);

impl Inner {
    /// Wraps `fighter`, as for a warrior who hatches with a perk on.
    pub fn new(fighter: Box<dyn Fighter>) -> Self {
        Self(fighter)
    }

    /// Calls [`Fighter::strike`].
    #[track_caller]
    pub fn strike(&self, roll: Points, bout: &mut Bout) -> Points {
        bout.inward(|| self.0.name(), roll, |bout| self.0.strike(roll, bout))
    }

    /// Calls [`Fighter::suffer`].
    #[track_caller]
    pub fn suffer(&self, blow: Points, bout: &mut Bout) -> Points {
        bout.inward(|| self.0.name(), blow, |bout| self.0.suffer(blow, bout))
    }

    /// Calls [`Fighter::health`].
    pub fn health(&self) -> Points {
        self.0.health()
    }

    /// Calls [`Fighter::pace`].
    pub fn pace(&self) -> Pace {
        self.0.pace()
    }

    /// Calls [`Fighter::kill_odds`].
    pub fn kill_odds(&self, plain: Percent) -> Percent {
        self.0.kill_odds(plain)
    }

    /// Calls [`Fighter::raid_odds`].
    pub fn raid_odds(&self, plain: Percent) -> Percent {
        self.0.raid_odds(plain)
    }
}
