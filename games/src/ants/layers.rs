//! A fighter's chain as a whole: walking it, describing it, and keeping it short.

use tiltyard_patterns::text::tallied;

use super::fighter::{Fighter, Plain};

/// The most perks that a warrior wears. Much deeper chains would save, and then fail to load.
pub(super) const MOST_LAYERS: usize = 24;

/// Every layer, outermost first and the core last.
pub(super) fn all(fighter: &dyn Fighter) -> impl Iterator<Item = &dyn Fighter> {
    std::iter::successors(Some(fighter), |layer| layer.inner().map(|inner| &*inner.0))
}

/// The layers around the core, outermost first.
pub(super) fn perks(fighter: &dyn Fighter) -> impl Iterator<Item = &dyn Fighter> {
    all(fighter).filter(|layer| layer.inner().is_some())
}

/// His perks in brief, as in `blade x2, armour`.
pub(super) fn describe(fighter: &dyn Fighter) -> String {
    match fighter.inner() {
        Some(_) => tallied(perks(fighter).map(Fighter::name)),
        None => fighter.name().into(),
    }
}

/// Takes off outer layers until he wears no more than `most`.
pub(super) fn shed_down_to(most: usize, mut fighter: Box<dyn Fighter>) -> Box<dyn Fighter> {
    for _ in most..perks(&*fighter).count() {
        fighter = shed(fighter);
    }
    fighter
}

fn shed(fighter: Box<dyn Fighter>) -> Box<dyn Fighter> {
    fighter.into_inner().map_or(Box::new(Plain), |inner| inner.0)
}
