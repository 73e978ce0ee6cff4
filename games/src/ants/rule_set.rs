//! The points at which two rule sets differ. All that lies between them is written once.

use tiltyard_patterns::{Position, Problems};

use super::crowd::Seat;
use super::farm::Farm;
use super::hill::Hill;
use super::ids::HillId;
use super::measures::{Pace, Points};
use super::terms::Terms;
use super::today::Today;

/// An ant died, and the last of its hill and role now has its seat.
pub(super) struct Died;

/// What became of one ant. `?` ends its step when it dies.
pub(super) type Fate = Result<(), Died>;

/// A rule set has no state of its own: all of that is the farm's, and is saved with it.
pub(super) trait RuleSet {
    fn terms(&self) -> &'static Terms;

    /// Founds that many hills on a bare meadow.
    fn found_hills(
        &self,
        farm: &mut Farm,
        hills: usize,
        today: &mut Today<'_, '_>,
        found: Founder<'_>,
    ) -> Result<(), Problems>;

    fn grow_food(&self, farm: &mut Farm, today: &mut Today<'_, '_>);

    /// Life indoors: building and breeding.
    fn govern(&self, farm: &mut Farm, today: &mut Today<'_, '_>);

    /// Life outdoors. Each set has a copy of the one loop, so that a step makes no virtual call.
    fn wander(&self, farm: &mut Farm, today: &mut Today<'_, '_>);

    /// Ends the day, before any hill is found to have starved.
    fn rest(&self, _farm: &mut Farm, _today: &mut Today<'_, '_>) {}

    fn has_starved(&self, hill: &Hill) -> bool;

    /// Checks what only this set puts in a save.
    fn check(&self, farm: &Farm) -> Result<(), Problems>;
}

/// Founds the next hill at a site.
pub(super) type Founder<'a> =
    &'a mut dyn FnMut(&mut Farm, Position, &mut Today<'_, '_>) -> Result<(), Problems>;

/// The points within a step at which two rule sets differ.
pub(super) trait Outdoors: RuleSet {
    fn forager_pace(&self, _farm: &Farm, _seat: Seat) -> Pace {
        Pace::default()
    }

    fn warrior_pace(&self, farm: &Farm, seat: Seat) -> Pace;

    fn forager_way(&self, farm: &mut Farm, seat: Seat) -> Position;

    fn warrior_way(&self, farm: &mut Farm, seat: Seat) -> Position;

    /// Called when she has met all that was in her new cell, and lives.
    fn forager_stepped(
        &self,
        _farm: &mut Farm,
        _seat: Seat,
        _to: Position,
        _today: &mut Today<'_, '_>,
    ) {
    }

    /// Called when he has met all that was in his new cell, and lives.
    fn warrior_stepped(
        &self,
        _farm: &mut Farm,
        _seat: Seat,
        _to: Position,
        _today: &mut Today<'_, '_>,
    ) {
    }

    /// Called when a forager has escaped a `hunter`.
    fn escaped(&self, _farm: &mut Farm, _prey: Seat, _hunter: Seat, _today: &mut Today<'_, '_>) {}

    /// A warrior whom a raider of this hill has yet to duel.
    fn defender(&self, _farm: &mut Farm, _hill: HillId) -> Option<Seat> {
        None
    }

    /// The health that a warrior gains in a duel from where he stands.
    fn edge(&self, _farm: &Farm, _seat: Seat) -> Points {
        Points::default()
    }
}
