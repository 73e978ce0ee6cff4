//! The plan of a new farm: its flags, and their defaults.

use std::ops::RangeInclusive;

use tiltyard_patterns::{Asked, Percent, Problem, Problems, Setting, Setup, Size, number_in, text};

use super::scent::Strength;
use super::settings::{LARGEST, Ranges, Rules, SMALLEST, Settings, check_population, parse_size};

const RULES: [Rules; 2] = [Rules::Classic, Rules::Trails { scent: Strength(30) }];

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

/// All the settings of a new farm.
#[derive(Debug)]
pub(super) struct Plan {
    pub size: Size,
    pub hills: usize,
    /// A temperament for each hill, or none if they are to be drawn.
    pub queens: Vec<String>,
    pub settings: Settings,
}

impl Plan {
    pub fn read(
        setup: Setup<'_>,
        kinds_of_room: usize,
        temperaments: &[String],
    ) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let rules = setup.get("rules", Rules::Classic, parse_rules);
        let rules = rules.and_then(|rules| setup.get("scent", rules, |it| with_scent(rules, it)));
        let rules = problems.keep(rules).unwrap_or_default();
        let size = problems.keep(setup.get("size", usual_size(rules), parse_size));
        // Without a size the others are still checked, as loosely as any size would allow.
        let ranges = Ranges::new(size.unwrap_or(LARGEST), kinds_of_room);
        let size = size.unwrap_or(SMALLEST);
        let queens =
            setup.get("queens", Vec::new(), |list| queens(list, temperaments, &ranges.hills));
        let queens = problems.keep(queens).unwrap_or_default();

        let mut number = |name, default: usize, range: RangeInclusive<usize>| {
            let default = default.min(*range.end()).max(*range.start());
            problems.keep(setup.get(name, default, |word| number_in(word, range)))
        };
        let hills = number("hills", if queens.is_empty() { 4 } else { queens.len() }, ranges.hills);
        let (max_ants, food) = usual_max_ants_and_food(rules, size);
        let max_ants = number("max-ants", max_ants, ranges.max_ants).unwrap_or_default();
        let food = number("food", food, ranges.food).unwrap_or_default();
        let mut odds = |name, default| {
            problems.keep(setup.get(name, Percent::new(default), str::parse)).unwrap_or_default()
        };
        let (kill_odds, raid_odds) = (odds("kill-odds", 50), odds("raid-odds", 20));
        let Some(hills) = hills else { return Err(problems) };
        problems.keep(check_population(hills, max_ants));
        problems.require(
            queens.is_empty() || hills == queens.len(),
            "--hills",
            format_args!("must be {}, one for each of the queens", queens.len()),
        );

        let settings = Settings { max_ants, food, kill_odds, raid_odds, rules };
        problems.finish().map(|()| Self { size, hills, queens, settings })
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

fn parse_rules(word: &str) -> Result<Rules, Problem> {
    let name = word.trim_matches(text::is_space);
    let found = RULES.into_iter().find(|rules| rules.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| Problem::unknown("rule set", word, RULES.map(Rules::name)))
}

fn with_scent(rules: Rules, word: &str) -> Result<Rules, Problem> {
    rules.scent().ok_or_else(|| Problem::new("needs --rules trails"))?;
    Ok(Rules::Trails { scent: Strength(number_in(word, 0..=u8::MAX)?) })
}

fn usual_size(rules: Rules) -> Size {
    match rules {
        Rules::Classic => Size::new(20, 20),
        Rules::Trails { .. } => Size::new(40, 60),
    }
}

fn usual_max_ants_and_food(rules: Rules, size: Size) -> (usize, usize) {
    match rules {
        Rules::Classic => (size.rows().into(), (size.cells() / 128).max(2)),
        Rules::Trails { .. } => (200, 2),
    }
}
