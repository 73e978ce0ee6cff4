//! Functions on a fighter's whole chain of layers, and [`Perk`], the factory that adds a layer.

use tiltyard_patterns::text::tallied;
use tiltyard_patterns::{Call, Claim, Creator, Extension};

use super::fighter::{Fighter, Inner, Plain};
use crate::ants::GAME;

/// The maximum number of perks on one warrior. A much deeper chain could be saved, but would exceed
/// the JSON parser's nesting limit when loaded.
pub(crate) const MAX_LAYERS: usize = 24;

/// Returns every layer, from the outermost to the core.
pub(crate) fn all(fighter: &dyn Fighter) -> impl Iterator<Item = &dyn Fighter> {
    std::iter::successors(Some(fighter), |layer| layer.inner().map(|inner| &*inner.fighter))
}

/// Returns every layer except the core, outermost first.
pub(crate) fn perks(fighter: &dyn Fighter) -> impl Iterator<Item = &dyn Fighter> {
    all(fighter).filter(|layer| layer.inner().is_some())
}

/// Returns a short list of the perks, such as `blade x2, armour`.
pub(crate) fn describe(fighter: &dyn Fighter) -> String {
    match fighter.inner() {
        Some(_) => tallied(perks(fighter).map(Fighter::name)),
        None => fighter.name().into(),
    }
}

/// Removes outer layers until at most `max_perks` are left.
pub(crate) fn truncate(max_perks: usize, mut fighter: Box<dyn Fighter>) -> Box<dyn Fighter> {
    for _ in max_perks..perks(&*fighter).count() {
        fighter = fighter.into_inner().map_or(Box::new(Plain), |inner| inner.fighter);
    }
    fighter
}

/// The extension point for perks. After each win, a warrior is wrapped in a random perk.
pub struct Perk {
    name: &'static str,
    about: &'static str,
    wrap: fn(Inner) -> Box<dyn Fighter>,
}

impl Perk {
    /// Creates a kind of perk. `wrap` puts the perk around a fighter, and the new layer's
    /// [name](Fighter::name) becomes the name of the perk.
    pub fn new(about: &'static str, wrap: fn(Inner) -> Box<dyn Fighter>) -> Self {
        Self { name: wrap(Inner::new(Box::new(Plain))).name(), about, wrap }
    }
}

impl Creator<Box<dyn Fighter>> for Perk {
    type Product = Box<dyn Fighter>;

    /// Wraps `fighter` in this perk. If it already has the maximum number of layers, the outermost
    /// one is removed first.
    fn create(&self, fighter: Box<dyn Fighter>) -> Box<dyn Fighter> {
        (self.wrap)(Inner::new(truncate(MAX_LAYERS - 1, fighter)))
    }

    fn describe(fighter: &Box<dyn Fighter>) -> String {
        let layers = describe(&**fighter);
        format!("{}, a fighter with {layers}", Call::short_name(fighter.as_ref().concrete_type()))
    }
}

impl Extension for Perk {
    const POINT: &'static str = "perk";
    const GAME: Option<&'static str> = Some(GAME);

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::save_tag(&self.create(Box::new(Plain)))]
    }
}
