//! The options for a new farm: their flags, defaults and valid ranges.

use std::ops::RangeInclusive;

use tiltyard_patterns::{
    Asked, Percent, Problem, Problems, Setting, Setup, Size, choose, number_in, text,
};

use crate::ants::meadow::{MAX_SIZE, MIN_SIZE, Strength, parse_size};
use crate::ants::model::{RuleChoice, Settings};
use crate::ants::queen::{Rung, Temperament, TemperamentKind};

const RULES: [RuleChoice; 2] = [RuleChoice::Classic, RuleChoice::Trails { scent: Strength(30) }];

/// Returns the game's settings, from which the flags and the menu's questions are built.
pub(crate) fn declared() -> [Setting; 9] {
    let odds = |name, about| Setting::value(name, "PERCENT", about);
    [
        Setting::value("rules", "classic|trails", "The rule set").default("classic"),
        Setting::value("size", "RxC", "Meadow size, from 4x4 to 4096x4096")
            .default("20x20")
            .default_in("trails", "40x60")
            .asked(Asked::InMenu),
        Setting::value("hills", "N", "Hills, from 2 up to 1 for each 9 cells")
            .default("4, or as many as fit")
            .asked(Asked::InMenu),
        Setting::value("queens", "A,B,..", "One hill for each temperament named")
            .lists::<TemperamentKind>()
            .also_lists(Rung::ALL.map(|rung| (rung.name(), rung.about())))
            .default("drawn at random"),
        Setting::value("max-ants", "N", "Maximum number of living ants in one hill")
            .label("Ants per hill")
            .default("the number of rows")
            .default_in("trails", "200"),
        Setting::value("food", "N", "Pieces of food that appear each cycle")
            .default("1 for each 128 cells, at least 2")
            .default_in("trails", "2"),
        Setting::value("scent", "N", "Cycles that scent lasts under the trails rules")
            .default("30"),
        odds("kill-odds", "How often a plain warrior kills a rival forager").default("50"),
        odds("raid-odds", "How often a plain warrior destroys a rival hill").default("20"),
    ]
}

#[derive(Debug)]
pub(crate) struct Options {
    pub size: Size,
    pub hills: usize,
    /// The temperament of each hill. If it is empty, they are chosen at random.
    pub queens: Vec<String>,
    pub settings: Settings,
}

impl Options {
    pub fn read(
        setup: Setup<'_>,
        kinds_of_room: usize,
        temperaments: &[String],
    ) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let rules = setup.get("rules", RuleChoice::Classic, parse_rules);
        let rules =
            rules.and_then(|rules| setup.get("scent", rules, |word| with_scent(rules, word)));
        let rules = problems.keep(rules).unwrap_or_default();
        let size = problems.keep(setup.get("size", default_size(rules), parse_size));
        // If the size is invalid, check the other options against the widest possible ranges.
        let ranges = Ranges::new(size.unwrap_or(MAX_SIZE), kinds_of_room);
        let size = size.unwrap_or(MIN_SIZE);
        let queens =
            setup.get("queens", Vec::new(), |list| parse_queens(list, temperaments, &ranges.hills));
        let queens = problems.keep(queens).unwrap_or_default();

        let mut number = |name, default: usize, range: RangeInclusive<usize>| {
            let default = default.min(*range.end()).max(*range.start());
            problems.keep(setup.get(name, default, |word| number_in(word, range)))
        };
        let hills = number("hills", if queens.is_empty() { 4 } else { queens.len() }, ranges.hills);
        let (max_ants, food) = default_max_ants_and_food(rules, size);
        let max_ants = number("max-ants", max_ants, ranges.max_ants).unwrap_or_default();
        let food = number("food", food, ranges.food).unwrap_or_default();
        let mut odds = |name, default| {
            problems.keep(setup.get(name, Percent::new(default), str::parse)).unwrap_or_default()
        };
        let (kill_odds, raid_odds) = (odds("kill-odds", 50), odds("raid-odds", 20));
        let Some(hills) = hills else { return Err(problems) };
        problems.keep(check_population(hills, max_ants));
        let cause = format!("must be {}, one for each of the queens", queens.len());
        problems.require(queens.is_empty() || hills == queens.len(), "--hills", cause);

        let settings = Settings { max_ants, food, kill_odds, raid_odds, rules };
        problems.finish().map(|()| Self { size, hills, queens, settings })
    }
}

/// Parses a list of temperaments, separated by commas or plus signs.
fn parse_queens(
    list: &str,
    registered: &[String],
    hills: &RangeInclusive<usize>,
) -> Result<Vec<String>, Problem> {
    let rungs = Rung::ALL.map(|rung| rung.name());
    let known = registered.iter().map(String::as_str).chain(rungs).map(|name| (name, name));
    let find = |name| choose("temperament", name, known.clone()).map(String::from);
    let names = list.split([',', '+']).map(|name| find(name.trim_matches(text::is_space)));
    let names = names.collect::<Result<Vec<_>, _>>()?;
    if !hills.contains(&names.len()) {
        let (count, max) = (text::counted(names.len(), "queen"), hills.end());
        let cause = format!("{count} given, but a game on this meadow needs 2 to {max}");
        return Err(Problem::new(cause));
    }
    Ok(names)
}

fn parse_rules(word: &str) -> Result<RuleChoice, Problem> {
    choose("rule set", word, RULES.map(|rules| (rules.name(), rules)))
}

fn with_scent(rules: RuleChoice, word: &str) -> Result<RuleChoice, Problem> {
    rules.scent().ok_or_else(|| Problem::new("needs --rules trails"))?;
    Ok(RuleChoice::Trails { scent: Strength(number_in(word, 0..=u8::MAX)?) })
}

fn default_size(rules: RuleChoice) -> Size {
    match rules {
        RuleChoice::Classic => Size::new(20, 20),
        RuleChoice::Trails { .. } => Size::new(40, 60),
    }
}

fn default_max_ants_and_food(rules: RuleChoice, size: Size) -> (usize, usize) {
    match rules {
        RuleChoice::Classic => (size.rows().into(), (size.cells() / 128).max(2)),
        RuleChoice::Trails { .. } => (200, 2),
    }
}

const MAX_POPULATION: usize = 5_000_000;

pub(crate) fn check_population(hills: usize, max_ants: usize) -> Result<(), Problem> {
    if hills.saturating_mul(max_ants) <= MAX_POPULATION {
        return Ok(());
    }
    Err(Problem::new(format!(
        "{hills} hills of {max_ants} ants are above the limit of 5,000,000 ants"
    )))
}

/// The valid ranges of the numeric settings.
pub(crate) struct Ranges {
    pub hills: RangeInclusive<usize>,
    pub max_ants: RangeInclusive<usize>,
    pub food: RangeInclusive<usize>,
}

impl Ranges {
    pub fn new(size: Size, kinds_of_room: usize) -> Self {
        let cells = size.cells();
        Self {
            // Each hill blocks at most 9 cells, so this many hills always fit.
            hills: 2..=cells.div_ceil(9),
            // Each room hatches one ant when the hill is founded.
            max_ants: kinds_of_room.max(4)..=cells,
            food: 0..=cells,
        }
    }
}
