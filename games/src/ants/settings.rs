//! The settings that a farm keeps, and their ranges.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Percent, Problem, Problems, Size, within};

use super::scent::Strength;

pub(super) const SMALLEST: Size = Size::new(4, 4);
pub(super) const LARGEST: Size = Size::new(4096, 4096);
const MOST_ANTS: usize = 5_000_000;

/// The choice of a rule set, with the settings that only it has.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rules {
    #[default]
    Classic,
    Trails {
        scent: Strength,
    },
}

impl Rules {
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Trails { .. } => "trails",
        }
    }

    /// The main menu's offer that starts a farm with these rules.
    pub fn offer(self) -> Option<&'static str> {
        (self != Self::Classic).then(|| self.name())
    }

    pub fn scent(self) -> Option<Strength> {
        match self {
            Self::Classic => None,
            Self::Trails { scent } => Some(scent),
        }
    }

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde calls it so")]
    fn is_classic(&self) -> bool {
        *self == Self::Classic
    }
}

/// The settings that still matter once the hills are founded.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Settings {
    pub max_ants: usize,
    pub food: usize,
    pub kill_odds: Percent,
    pub raid_odds: Percent,
    #[serde(rename = "set", default, skip_serializing_if = "Rules::is_classic")]
    pub rules: Rules,
}

impl Settings {
    /// Holds a loaded farm to the ranges of a new one.
    pub fn check(self, size: Size, hills: usize, kinds_of_room: usize) -> Result<(), Problems> {
        let ranges = Ranges::new(size, kinds_of_room);
        let mut problems = Problems::new();
        for (place, number, range) in [
            ("hills", hills, ranges.hills),
            ("rules.max_ants", self.max_ants, ranges.max_ants),
            ("rules.food", self.food, ranges.food),
        ] {
            problems.keep(within(number, range).map_err(|p| p.at(place)));
        }
        problems.keep(check_population(hills, self.max_ants));
        problems.finish()
    }
}

pub(super) fn parse_size(word: &str) -> Result<Size, Problem> {
    Size::parse_in(word, SMALLEST, LARGEST)
}

pub(super) fn check_population(hills: usize, max_ants: usize) -> Result<(), Problem> {
    if hills.saturating_mul(max_ants) <= MOST_ANTS {
        return Ok(());
    }
    Err(Problem::new(format!(
        "hills x max-ants is {hills} x {max_ants}, above the limit of 5,000,000"
    )))
}

pub(super) struct Ranges {
    pub hills: RangeInclusive<usize>,
    pub max_ants: RangeInclusive<usize>,
    pub food: RangeInclusive<usize>,
}

impl Ranges {
    pub fn new(size: Size, kinds_of_room: usize) -> Self {
        let cells = size.cells();
        Self {
            // A hill rules out at most 9 cells, so up to this number a site is always left.
            hills: 2..=cells.div_ceil(9),
            // Each room hatches a first ant.
            max_ants: kinds_of_room.max(4)..=cells,
            food: 0..=cells,
        }
    }
}
