//! Decorator: the [`Fighter`] that plain warriors and perks both are, and the way inward.

use serde::{Deserialize, Serialize};

use super::measures::{Pace, Points};
use crate::{Bus, Claim, Extension, Layer, Percent, Trail};

/// The most perks that a warrior wears. Much deeper chains would save, and then fail to load.
pub(super) const MOST_LAYERS: usize = 24;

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

impl Layer for dyn Fighter {
    fn label(&self) -> &str {
        self.name()
    }

    fn below(&self) -> Option<&Self> {
        self.inner().map(|inner| &*inner.0)
    }

    fn peel(self: Box<Self>) -> Box<Self> {
        self.into_inner().map_or(Box::new(Plain), |inner| inner.0)
    }
}

/// The `Box<dyn Fighter>` that a perk holds. Blows that pass through it show in the x-ray.
#[derive(Serialize, Deserialize)]
pub struct Inner(Box<dyn Fighter>);

impl Inner {
    /// Wraps `fighter`, as for a warrior who hatches with a perk on.
    pub fn new(fighter: Box<dyn Fighter>) -> Self {
        Self(fighter)
    }

    /// Calls [`Fighter::strike`].
    #[track_caller]
    pub fn strike(&self, roll: Points, bout: &mut Bout) -> Points {
        bout.pass(&*self.0, roll, Fighter::strike)
    }

    /// Calls [`Fighter::suffer`].
    #[track_caller]
    pub fn suffer(&self, blow: Points, bout: &mut Bout) -> Points {
        bout.pass(&*self.0, blow, Fighter::suffer)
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
    pub(super) fn new(fighter: &dyn Fighter, is_xrayed: bool) -> Self {
        Self { health: fighter.health(), depth: 0, spent: 0, trail: is_xrayed.then(Trail::default) }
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

    /// Passes `value` to `layer` through `method`, and notes the way for the x-ray.
    #[track_caller]
    pub(super) fn pass<F: Fighter + ?Sized>(
        &mut self,
        layer: &F,
        value: Points,
        method: impl FnOnce(&F, Points, &mut Self) -> Points,
    ) -> Points {
        if let Some(trail) = &mut self.trail {
            trail.enter(layer.name(), value);
        }
        self.depth += 1;
        let result = method(layer, value, self);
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

/// The extension point for perks. Each win wraps a warrior in one, drawn at random.
pub struct Perk {
    name: &'static str,
    about: &'static str,
    wrap: fn(Inner) -> Box<dyn Fighter>,
}

impl Perk {
    /// A perk that `wrap` puts around a fighter. It is named after the layer that it adds.
    pub fn new(about: &'static str, wrap: fn(Inner) -> Box<dyn Fighter>) -> Self {
        Self { name: wrap(Inner(Box::new(Plain))).name(), about, wrap }
    }

    /// Puts the perk on `fighter`, in place of his outermost one if he can wear no more.
    pub(super) fn wrap(&self, fighter: Box<dyn Fighter>) -> Box<dyn Fighter> {
        (self.wrap)(Inner(fighter.make_room(MOST_LAYERS)))
    }
}

impl Extension for Perk {
    const POINT: &'static str = "perk";
    const GAME: Option<&'static str> = Some(super::GAME);

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::save_tag(&self.wrap(Box::new(Plain)))]
    }
}
