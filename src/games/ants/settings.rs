//! The farm's settings: their flags, defaults and ranges.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::scent::Strength;
use crate::{Asked, Percent, Problem, Problems, Setting, Setup, Size, number_in, text};

const SMALLEST: Size = Size::new(4, 4);
const LARGEST: Size = Size::new(4096, 4096);
const MOST_ANTS: usize = 5_000_000;

pub(super) fn declared() -> [Setting; 9] {
    let odds = |name, about| Setting::value(name, "PERCENT", about);
    [
        Setting::value(
            "rules",
            "classic|trails",
            "The rule set; under trails, --size is 40x60 unless given",
        )
        .default("classic"),
        Setting::value("size", "RxC", "Meadow size, from 4x4 to 4096x4096")
            .default("20x20")
            .asked(Asked::InMenu),
        Setting::value("hills", "N", "Hills, from 2 up to 1 for each 9 cells")
            .default("4, or as many as fit")
            .asked(Asked::InMenu),
        Setting::value("queens", "A,B,..", "One hill for each temperament named")
            .default("drawn at random"),
        Setting::value("max-ants", "N", "The most living ants of one hill")
            .default("the number of rows; trails: 200"),
        Setting::value("food", "N", "Pieces of food that appear each cycle")
            .default("1 for each 128 cells, at least 2; trails: 2"),
        Setting::value("scent", "N", "Cycles that scent lasts under the trails rules")
            .default("30"),
        odds("kill-odds", "How often a plain warrior kills a rival forager").default("50"),
        odds("raid-odds", "How often a plain warrior destroys a rival hill").default("20"),
    ]
}

/// A rule set, with the settings that only it has.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RuleSetKind {
    #[default]
    Classic,
    Trails {
        scent: Strength,
    },
}

impl RuleSetKind {
    const ALL: [Self; 2] = [Self::Classic, Self::Trails { scent: Strength(30) }];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Trails { .. } => "trails",
        }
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

    fn parse(word: &str) -> Result<Self, Problem> {
        let name = word.trim_matches(text::is_space);
        let found = Self::ALL.into_iter().find(|set| set.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Problem::unknown("rule set", word, Self::ALL.map(Self::name)))
    }

    fn with_scent(self, word: &str) -> Result<Self, Problem> {
        self.scent().ok_or_else(|| Problem::new("needs --rules trails"))?;
        Ok(Self::Trails { scent: Strength(number_in(word, 0..=u8::MAX)?) })
    }

    fn usual_size(self) -> Size {
        match self {
            Self::Classic => Size::new(20, 20),
            Self::Trails { .. } => Size::new(40, 60),
        }
    }

    fn usual_max_ants_and_food(self, size: Size) -> (usize, usize) {
        match self {
            Self::Classic => (size.rows().into(), (size.cells() / 128).max(2)),
            Self::Trails { .. } => (200, 2),
        }
    }
}

/// The settings that still matter once the hills are founded.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Rules {
    pub max_ants: usize,
    pub food: usize,
    pub kill_odds: Percent,
    pub raid_odds: Percent,
    #[serde(default, skip_serializing_if = "RuleSetKind::is_classic")]
    pub set: RuleSetKind,
}

impl Rules {
    /// Holds a loaded farm to the ranges of a new one.
    pub fn check(self, size: Size, hills: usize, kinds_of_room: usize) -> Result<(), Problems> {
        let ranges = Ranges::new(size, kinds_of_room);
        let mut problems = Problems::new();
        for (place, number, range) in [
            ("hills", hills, ranges.hills),
            ("rules.max_ants", self.max_ants, ranges.max_ants),
            ("rules.food", self.food, ranges.food),
        ] {
            problems.keep(number_in(&number.to_string(), range).map_err(|p| p.at(place)));
        }
        problems.keep(check_population(hills, self.max_ants));
        problems.finish()
    }
}

/// All the settings of a new farm.
#[derive(Debug)]
pub(super) struct Plan {
    pub size: Size,
    pub hills: usize,
    /// A temperament for each hill, or none if they are to be drawn.
    pub queens: Vec<String>,
    pub rules: Rules,
}

impl Plan {
    pub fn read(
        setup: Setup<'_>,
        kinds_of_room: usize,
        temperaments: &[String],
    ) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let set = problems.keep(setup.get("rules", RuleSetKind::Classic, RuleSetKind::parse));
        let set =
            set.and_then(|set| problems.keep(setup.get("scent", set, |it| set.with_scent(it))));
        let set = set.unwrap_or_default();
        let size = problems.keep(setup.get("size", set.usual_size(), parse_size));
        // Without a size the others are still checked, as loosely as any size would allow.
        let ranges = Ranges::new(size.unwrap_or(LARGEST), kinds_of_room);
        let size = size.unwrap_or(SMALLEST);
        let queens =
            setup.get("queens", Vec::new(), |list| queens(list, temperaments, &ranges.hills));
        let queens = problems.keep(queens).unwrap_or_default();

        let mut number = |name, default: usize, range: RangeInclusive<usize>| {
            let default = default.min(*range.end()).max(*range.start());
            problems.keep(setup.get(name, default, |word| number_in(word, range))).unwrap_or(0)
        };
        let hills = number("hills", if queens.is_empty() { 4 } else { queens.len() }, ranges.hills);
        let (max_ants, food) = set.usual_max_ants_and_food(size);
        let max_ants = number("max-ants", max_ants, ranges.max_ants);
        let food = number("food", food, ranges.food);
        let mut odds = |name, default| {
            problems.keep(setup.get(name, Percent::new(default), str::parse)).unwrap_or_default()
        };
        let (kill_odds, raid_odds) = (odds("kill-odds", 50), odds("raid-odds", 20));
        problems.keep(check_population(hills, max_ants));
        problems.require(
            queens.is_empty() || [0, queens.len()].contains(&hills),
            "--hills",
            format_args!("must be {}, one for each of the queens", queens.len()),
        );

        let rules = Rules { max_ants, food, kill_odds, raid_odds, set };
        problems.finish().map(|()| Self { size, hills, queens, rules })
    }
}

/// The temperaments in `list`, where a comma or a plus parts two.
fn queens(
    list: &str,
    known: &[String],
    hills: &RangeInclusive<usize>,
) -> Result<Vec<String>, Problem> {
    let names = list.split([',', '+']).map(|name| {
        let name = name.trim_matches(text::is_space);
        let found = known.iter().find(|known| known.to_lowercase() == name.to_lowercase()).cloned();
        found.ok_or_else(|| Problem::unknown("temperament", name, known.iter().map(String::as_str)))
    });
    let names = names.collect::<Result<Vec<_>, _>>()?;
    if !hills.contains(&names.len()) {
        let (count, most) = (text::counted(names.len(), "queen"), hills.end());
        return Err(Problem::new(format!(
            "names {count}, and this meadow takes 2 to {most} hills"
        )));
    }
    Ok(names)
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
