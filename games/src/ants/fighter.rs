//! Decorator: the [`Fighter`] that plain warriors and perks both are, and the way inward.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Percent, Traceable};

use super::bout::Bout;
use super::measures::{Pace, Points};
use super::tap::{self, Answer, Ask, Receiver, Tap};

// ANCHOR: fighter
/// Anything that fights: a plain warrior, or a perk around another fighter.
///
/// Every method forwards inward by default, so a perk overrides only what it changes.
#[typetag::serde]
pub trait Fighter: Traceable {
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
        let Some(inner) = self.inner() else { return Points::new(12) };
        inner.health()
    }

    /// His steps in each cycle. It is asked when his layers change, not in every cycle.
    fn pace(&self) -> Pace {
        let Some(inner) = self.inner() else { return Pace::default() };
        inner.pace()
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

// ANCHOR: inner
/// The `Box<dyn Fighter>` that a perk holds. Each method calls the one of that name on it.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Inner(pub(super) Box<dyn Fighter>, #[serde(skip)] Tap);
// ANCHOR_END: inner

impl Inner {
    /// Wraps `fighter`, as for a warrior who hatches with a perk on.
    pub fn new(fighter: Box<dyn Fighter>) -> Self {
        Self(fighter, Tap::default())
    }

    /// Calls [`Fighter::strike`].
    #[inline]
    #[track_caller]
    pub fn strike(&self, roll: Points, bout: &mut Bout) -> Points {
        self.pass(Ask::Strike(roll), move |next| bout.inward(|bout| next.strike(roll, bout)))
    }

    /// Calls [`Fighter::suffer`].
    #[inline]
    #[track_caller]
    pub fn suffer(&self, blow: Points, bout: &mut Bout) -> Points {
        self.pass(Ask::Suffer(blow), move |next| bout.inward(|bout| next.suffer(blow, bout)))
    }

    /// Calls [`Fighter::health`].
    #[inline]
    #[track_caller]
    pub fn health(&self) -> Points {
        self.pass(Ask::Health, Fighter::health)
    }

    /// Calls [`Fighter::pace`].
    #[inline]
    #[track_caller]
    pub fn pace(&self) -> Pace {
        self.pass(Ask::Pace, Fighter::pace)
    }

    /// Calls [`Fighter::kill_odds`].
    #[inline]
    #[track_caller]
    pub fn kill_odds(&self, plain: Percent) -> Percent {
        self.pass(Ask::KillOdds(plain), move |next| next.kill_odds(plain))
    }

    /// Calls [`Fighter::raid_odds`].
    #[inline]
    #[track_caller]
    pub fn raid_odds(&self, plain: Percent) -> Percent {
        self.pass(Ask::RaidOdds(plain), move |next| next.raid_odds(plain))
    }

    // ANCHOR: pass
    /// Makes the `call`, through the tap by which the x-ray hears it.
    #[inline]
    #[track_caller]
    fn pass<R: Answer>(&self, ask: Ask, call: impl FnOnce(&(dyn Fighter + 'static)) -> R) -> R {
        self.1.pass(move || receiver(&*self.0), ask, move || call(&*self.0))
    }
    // ANCHOR_END: pass
}

/// Makes a `call` on `fighter` from outside, where the x-ray can follow it through his layers.
#[inline]
#[track_caller]
pub(super) fn xrayed<R: Answer>(
    fighter: &dyn Fighter,
    ask: Ask,
    bus: &mut Bus,
    call: impl FnOnce() -> R,
) -> R {
    tap::xrayed(|| receiver(fighter), ask, bus, call)
}

fn receiver(layer: &dyn Fighter) -> Receiver<'_> {
    Receiver { kind: layer.concrete_type(), tap: layer.inner().map(|inner| &inner.1) }
}
