//! Signs: what can be on a map, and how each looks in plain text.

use crate::support::dice::Percent;
use crate::support::geometry::Direction;

/// Something on a [`Map`](super::Map). Each display chooses its look.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sign {
    /// One of many, who wander.
    Gatherer,
    /// A trail on the ground, which is that fresh.
    Trail(Percent),
    /// That many pieces of food on the ground.
    Food(u32),
    /// Where a home once stood.
    Ruin,
    /// A gatherer with a load.
    Carrier,
    /// A fighter.
    Soldier,
    /// A fighter on the march, that way.
    Marcher(Direction),
    /// A home, known by this character.
    Base(char),
}

/// Where several signs share a character, the one of highest rank is seen.
pub(super) fn rank(sign: Sign) -> u8 {
    match sign {
        Sign::Gatherer => 0,
        Sign::Trail(_) => 1,
        Sign::Food(_) => 2,
        Sign::Carrier => 3,
        Sign::Soldier => 4,
        Sign::Marcher(_) => 5,
        Sign::Ruin => 6,
        Sign::Base(_) => 7,
    }
}

/// No two look alike, so a map needs no colour.
pub fn character(sign: Sign) -> char {
    match sign {
        Sign::Gatherer => '·',
        Sign::Trail(_) => '░',
        Sign::Food(_) => '*',
        Sign::Ruin => '†',
        Sign::Carrier => 'o',
        Sign::Soldier => 'x',
        Sign::Marcher(Direction::Up) => '▲',
        Sign::Marcher(Direction::Down) => '▼',
        Sign::Marcher(Direction::Left) => '◄',
        Sign::Marcher(Direction::Right) => '►',
        Sign::Base(mark) => mark,
    }
}
