//! The tables of statistics, and the summary of a run.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::{Count, Event, Level, Scene, Seed, Size, Table, Tint, Topic};

use super::{mark, title};
use crate::ants::combat::{Fighter, layers};
use crate::ants::events::FallCause;
use crate::ants::model::{Fall, Farm, Hill, Totals};
use crate::ants::rooms::Caste;
use crate::ants::units::HillId;

/// Returns the table of standing hills, with two narrower forms for small screens. It gives the
/// character that stands for a hill on a text map, if that is not the hill's number.
pub(crate) fn hills(farm: &Farm) -> Table {
    let title_with_mark = |hill: &Hill| match hill.id.index() {
        0..9 => title(hill),
        _ => format!("{} ({})", title(hill), mark(hill.id)),
    };
    let table = hills_in_full(farm, title_with_mark, march);
    table.or_narrower(hills_by_role(farm).or_narrower(hills_in_brief(farm)))
}

/// Returns the table of standing hills, for a map that shows their numbers.
pub(crate) fn numbered_hills(farm: &Farm) -> Table {
    hills_in_full(farm, title, |hill| {
        hill.trails.campaign.map_or(String::new(), |campaign| format!("→ {}", campaign.target))
    })
}

fn hills_in_full(farm: &Farm, title: fn(&Hill) -> String, march: fn(&Hill) -> String) -> Table {
    let castes = farm.standing_hills().take(1).flat_map(|hill| &hill.castes).map(Caste::name);
    let mut table =
        Table::new(["hill", "queen", "ants", "food", "rooms"].into_iter().chain(castes));
    for hill in farm.standing_hills() {
        let numbers = [hill.ants(), hill.food.0 as usize, hill.rooms()].into_iter();
        let numbers = numbers.chain(hill.castes.iter().map(Caste::ants)).map(|n| n.to_string());
        let names = [title(hill), hill.temperament.name().into()];
        table.row(hill.id.tint(), names.into_iter().chain(numbers).chain([march(hill)]));
    }
    table
}

fn hills_by_role(farm: &Farm) -> Table {
    let mut table = Table::new(["queen", "forage", "fight", "food"]);
    for hill in farm.standing_hills() {
        let cells: [&dyn Display; 5] =
            [&queen(hill), &hill.foragers.len(), &hill.warriors.len(), &hill.food.0, &march(hill)];
        table.row(hill.id.tint(), cells);
    }
    with_fallen_hills(table, farm)
}

/// The narrowest form: two lines each for up to four hills, or else one line without the queen.
fn hills_in_brief(farm: &Farm) -> Table {
    let mut table = Table::default();
    for hill in farm.standing_hills() {
        let (foragers, warriors) = (hill.foragers.len(), hill.warriors.len());
        let numbers = format!("{foragers:>3}f{warriors:>3}w{:>4} food", hill.food.0);
        if farm.standing.len() <= 4 {
            table.row(hill.id.tint(), [format!("{} {}", queen(hill), march(hill))]);
            table.row(hill.id.tint(), [format!("  {numbers}")]);
        } else {
            table.row(hill.id.tint(), [format!("{} {numbers}", mark(hill.id))]);
        }
    }
    with_fallen_hills(table, farm)
}

fn with_fallen_hills(mut table: Table, farm: &Farm) -> Table {
    for hill in farm.hills.iter().filter(|hill| !hill.is_standing()) {
        table.row(Tint::Faint, [format!("{} †", queen(hill))]);
    }
    table
}

fn queen(hill: &Hill) -> String {
    format!("{} {}", mark(hill.id), hill.temperament.name())
}

fn march(hill: &Hill) -> String {
    hill.trails.campaign.map_or(String::new(), |campaign| format!("→ {}", mark(campaign.target)))
}

/// Returns a table of each hill's best warrior, sorted by wins.
pub(crate) fn champions(farm: &Farm) -> Table {
    let champions = farm.standing_hills().filter_map(|hill| {
        let best = hill.warriors.iter().max_by_key(|warrior| (warrior.wins, Reverse(warrior.id)));
        Some((hill.id, best?))
    });
    let mut champions: Vec<_> = champions.collect();
    champions.sort_by_key(|(_, best)| Reverse(best.wins));
    let table = |perks: fn(&dyn Fighter) -> String| {
        let mut table = Table::new(["hill", "best", "wins", "perks"]);
        for (hill, best) in &champions {
            let cells: [&dyn Display; 4] =
                [hill, &format!("#{}", best.id), &best.wins, &perks(best.fighter())];
            table.row(hill.tint(), cells);
        }
        table
    };
    table(layers::describe).or_narrower(table(|best| layers::perks(best).count().to_string()))
}

/// Returns a row for each hill. A destroyed hill keeps its totals, but has no ants or food.
pub fn figures(farm: &Farm) -> Table {
    let mut table = Table::new([
        "seed",
        "cycle",
        "hill",
        "queen",
        "standing",
        "ants",
        "workers",
        "foragers",
        "warriors",
        "rooms",
        "stored",
        "delivered",
        "born",
    ]);
    for hill in &farm.hills {
        let is_standing = hill.is_standing();
        let cells: [&dyn Display; 13] = [
            &farm.seed,
            &farm.cycle,
            &hill.id,
            &hill.temperament.name(),
            &is_standing,
            &hill.ants(),
            &hill.workers.len(),
            &hill.foragers.len(),
            &hill.warriors.len(),
            &hill.rooms(),
            &if is_standing { hill.food.0 } else { 0 },
            &hill.totals.food,
            &hill.totals.born,
        ];
        table.row(Tint::Plain, cells);
    }
    table
}

/// The event that reports the result of a run.
#[derive(Serialize)]
pub struct Summary<'a> {
    hill: Option<HillId>,
    seed: Seed,
    steps: Count,
    #[serde(skip)]
    farm: &'a Farm,
}

impl<'a> Summary<'a> {
    pub fn of(farm: &'a Farm) -> Self {
        Self { hill: farm.winner().map(|hill| hill.id), seed: farm.seed, steps: farm.steps, farm }
    }
}

impl Event for Summary<'_> {
    const TOPIC: Topic = Topic::new("ants::summary", Level::Summary);

    fn scene(&self, _: Size) -> Option<Scene> {
        let mut table = Table::new([
            "hill", "queen", "fate", "born", "built", "food", "kills", "duels", "raids",
        ]);
        for hill in &self.farm.hills {
            let fate = match hill.fall {
                Some(Fall { cause: FallCause::Raid, cycle }) => format!("raided at {cycle}"),
                Some(Fall { cause: FallCause::Starved, cycle }) => format!("starved at {cycle}"),
                None => "standing".into(),
            };
            let Totals { born, built, food, kills, duels, raids } = hill.totals;
            let totals = [born, built, food, kills, duels, raids].map(|total| total.to_string());
            let description = [title(hill), hill.temperament.name().into(), fate];
            table.row(hill.id.tint(), description.into_iter().chain(totals));
        }
        Some(
            Scene::new()
                .tinted_line(self, Tint::Strong)
                .line(format_args!("Seed: {}", self.seed))
                .line(format_args!("Cycles run: {}", self.farm.cycle))
                .line(format_args!("Steps walked: {}", self.steps))
                .table(table),
        )
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.farm.winner(), self.farm.standing.len()) {
            (Some(hill), _) => {
                write!(f, "Winner: hill {} ({})", title(hill), hill.temperament.name())
            }
            (None, 0) => f.write_str("No winner: every hill has fallen"),
            (None, hills) => write!(f, "No winner yet: {hills} hills stand"),
        }
    }
}
