//! The farm's settings: their flags, defaults and ranges.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Asked, Percent, Problem, Problems, Setting, Setup, Size, number_in};

const SMALLEST: Size = Size::new(4, 4);
const LARGEST: Size = Size::new(4096, 4096);
const MOST_ANTS: usize = 5_000_000;

pub(super) fn declared() -> [Setting; 6] {
    let odds = |name, about| Setting::value(name, "PERCENT", about);
    [
        Setting::value("size", "RxC", "Meadow size, from 4x4 to 4096x4096")
            .default("20x20")
            .asked(Asked::InMenu),
        Setting::value("hills", "N", "Hills, from 2 up to 1 for each 9 cells")
            .default("4, or as many as fit")
            .asked(Asked::InMenu),
        Setting::value("max-ants", "N", "The most living ants of one hill")
            .default("the number of rows"),
        Setting::value("food", "N", "Pieces of food that appear each cycle")
            .default("1 for each 128 cells, at least 2"),
        odds("kill-odds", "How often a plain warrior kills a rival forager").default("50"),
        odds("raid-odds", "How often a plain warrior destroys a rival hill").default("20"),
    ]
}

/// The settings that still matter once the hills are founded.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Rules {
    pub max_ants: usize,
    pub food: usize,
    pub kill_odds: Percent,
    pub raid_odds: Percent,
}

/// All the settings of a new farm.
#[derive(Debug)]
pub(super) struct Plan {
    pub size: Size,
    pub hills: usize,
    pub rules: Rules,
}

impl Plan {
    pub fn read(setup: Setup<'_>, kinds_of_room: usize) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let size = problems.keep(setup.get("size", Size::new(20, 20), parse_size));
        // Without a size the others are still checked, as loosely as any size would allow.
        let ranges = Ranges::new(size.unwrap_or(LARGEST), kinds_of_room);
        let size = size.unwrap_or(SMALLEST);

        let mut number = |name, default: usize, range: RangeInclusive<usize>| {
            let default = default.min(*range.end()).max(*range.start());
            problems.keep(setup.get(name, default, |word| number_in(word, range))).unwrap_or(0)
        };
        let hills = number("hills", 4, ranges.hills);
        let max_ants = number("max-ants", size.rows().into(), ranges.max_ants);
        let food = number("food", (size.cells() / 128).max(2), ranges.food);
        let mut odds = |name, default| {
            problems.keep(setup.get(name, Percent::new(default), str::parse)).unwrap_or_default()
        };
        let (kill_odds, raid_odds) = (odds("kill-odds", 50), odds("raid-odds", 20));
        problems.keep(check_population(hills, max_ants));

        let rules = Rules { max_ants, food, kill_odds, raid_odds };
        problems.finish().map(|()| Self { size, hills, rules })
    }

    /// Holds a loaded farm to the ranges of a new one.
    pub fn check(&self, kinds_of_room: usize) -> Result<(), Problems> {
        let ranges = Ranges::new(self.size, kinds_of_room);
        let mut problems = Problems::new();
        for (place, number, range) in [
            ("hills", self.hills, ranges.hills),
            ("rules.max_ants", self.rules.max_ants, ranges.max_ants),
            ("rules.food", self.rules.food, ranges.food),
        ] {
            problems.keep(number_in(&number.to_string(), range).map_err(|p| p.at(place)));
        }
        problems.keep(check_population(self.hills, self.rules.max_ants));
        problems.finish()
    }
}

pub(super) fn parse_size(word: &str) -> Result<Size, Problem> {
    Size::parse_in(word, SMALLEST, LARGEST)
}

fn check_population(hills: usize, max_ants: usize) -> Result<(), Problem> {
    if hills.saturating_mul(max_ants) <= MOST_ANTS {
        return Ok(());
    }
    Err(Problem::new(format!(
        "hills x max-ants is {hills} x {max_ants}, above the limit of 5,000,000"
    )))
}

struct Ranges {
    hills: RangeInclusive<usize>,
    max_ants: RangeInclusive<usize>,
    food: RangeInclusive<usize>,
}

impl Ranges {
    fn new(size: Size, kinds_of_room: usize) -> Self {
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
