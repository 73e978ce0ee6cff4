//! What a queen is told in each cycle, under the trails rules.

use std::fmt::{self, Display};

use tiltyard_patterns::{Position, text};

use super::caste::Caste;
use super::ids::HillId;
use super::paths::steps;

/// One hill's numbers as a cycle begins. All queens are told the same ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Census {
    pub hill: HillId,
    pub site: Position,
    pub foragers: usize,
    pub warriors: usize,
    pub guards: usize,
}

/// A queen's view of her hill and her rivals.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub(super) cycle: u64,
    pub(super) food: u32,
    pub(super) is_alarmed: bool,
    pub(super) castes: &'a [Caste],
    pub(super) own: &'a Census,
    pub(super) nearest: &'a Census,
    /// Every standing hill, her own too.
    pub(super) all: &'a [Census],
}

impl<'a> Report<'a> {
    /// The present cycle, from 1.
    pub fn cycle(&self) -> u64 {
        self.cycle
    }

    /// The pieces of food in her store.
    pub fn food(&self) -> u32 {
        self.food
    }

    /// Her castes.
    pub fn castes(&self) -> &'a [Caste] {
        self.castes
    }

    /// Her foragers, of any caste.
    pub fn foragers(&self) -> usize {
        self.own.foragers
    }

    /// Her warriors, at home or away.
    pub fn warriors(&self) -> usize {
        self.own.warriors
    }

    /// Her warriors at home. Only they can be sent on a march.
    pub fn guards(&self) -> usize {
        self.own.guards
    }

    /// Whether a forager has lately fled home from a marching warrior.
    pub fn is_alarmed(&self) -> bool {
        self.is_alarmed
    }

    /// The rival that is the fewest steps away.
    pub fn nearest(&self) -> Rival {
        self.rival(self.nearest)
    }

    /// Every other hill that stands, in order of number.
    pub fn rivals(&self) -> impl Iterator<Item = Rival> {
        self.all.iter().filter(|other| other.hill != self.own.hill).map(|other| self.rival(other))
    }

    fn rival(&self, census: &Census) -> Rival {
        Rival { census: *census, distance: steps(self.own.site, census.site) }
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cycle, food, own, nearest, .. } = self;
        let [foragers, guards, rivals] =
            [(own.foragers, "forager"), (own.guards, "guard"), (nearest.warriors, "warrior")]
                .map(|(count, noun)| text::counted(count, noun));
        write!(
            f,
            "cycle {cycle}, {food} food, {foragers}, {guards}; hill {} has {rivals}",
            nearest.hill
        )
    }
}

/// Another hill, as a queen sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rival {
    pub(super) census: Census,
    distance: u16,
}

impl Rival {
    /// Its number, by which it can be known again in a later cycle.
    pub fn number(self) -> usize {
        self.census.hill.index() + 1
    }

    /// The steps to it. A march takes one cycle for each.
    pub fn distance(self) -> u16 {
        self.distance
    }

    /// Its foragers.
    pub fn foragers(self) -> usize {
        self.census.foragers
    }

    /// Its warriors, at home or away.
    pub fn warriors(self) -> usize {
        self.census.warriors
    }

    /// Its warriors at home.
    pub fn guards(self) -> usize {
        self.census.guards
    }
}
