//! The farm's pictures: the state, the summary, and one ant.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use serde::Serialize;

use super::caste::Caste;
use super::fall::{Cause, Fall};
use super::farm::Farm;
use super::fighter::Fighter;
use super::hill::{Hill, Totals};
use super::ids::{CasteIndex, HillId};
use super::layers;
use crate::{Count, Event, Grid, Level, Problem, Scene, Seed, Size, Table, Tint, Topic, text};

/// The character that stands for a hill on the map. They repeat after 35 hills.
fn mark(id: HillId) -> char {
    let marks = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    char::from(marks[id.index() % marks.len()])
}

fn title(hill: &Hill) -> String {
    match hill.id.index() {
        0..9 => format!("{} {}", hill.id, hill.name),
        _ => format!("{} {} ({})", hill.id, hill.name, mark(hill.id)),
    }
}

pub(super) fn state(farm: &Farm, room: Size) -> Scene {
    let grid = map(farm, room);
    let note = match grid.scale() {
        1 => "* is food".to_owned(),
        n => format!("{n}x{n} cells a mark"),
    };
    let scene = Scene::new()
        .tinted_line(format_args!("The meadow at cycle {} ({note})", farm.cycle), Tint::Strong)
        .grid(grid)
        .line("@1 hill 1  w1 warrior  f1 forager  F1 laden")
        .table(hills(farm))
        .table(champions(farm));
    farm.standing().fold(scene, |scene, hill| {
        scene.gauge("ants", mark(hill.id), hill.id.tint(), hill.ants() as u64)
    })
}

fn map(farm: &Farm, room: Size) -> Grid {
    let mut grid = Grid::fitted(farm.meadow.size, room);
    // Scaled down, nearly every mark would hold some food.
    if grid.scale() == 1 {
        for (at, _) in farm.meadow.food() {
            grid.put(at, [' ', '*'], Tint::Good);
        }
    }
    for Hill { id, foragers, .. } in farm.standing() {
        for forager in foragers {
            grid.put(forager.at, [if forager.laden { 'F' } else { 'f' }, mark(*id)], id.tint());
        }
    }
    for Hill { id, warriors, .. } in farm.standing() {
        for warrior in warriors {
            grid.put(warrior.at, ['w', mark(*id)], id.tint());
        }
    }
    for Hill { id, site, .. } in farm.standing() {
        grid.put(*site, ['@', mark(*id)], id.tint());
    }
    grid
}

fn hills(farm: &Farm) -> Table {
    let castes = farm.standing().take(1).flat_map(|hill| &hill.castes).map(Caste::name);
    let mut table =
        Table::new(["hill", "queen", "ants", "food", "rooms"].into_iter().chain(castes));
    for hill in farm.standing() {
        let numbers = [hill.ants(), hill.food.0 as usize, hill.rooms()].into_iter();
        let numbers = numbers.chain(hill.castes.iter().map(Caste::ants)).map(|n| n.to_string());
        table.row(
            hill.id.tint(),
            [title(hill), hill.temperament.name().into()].into_iter().chain(numbers),
        );
    }
    table
}

/// Each hill's best warrior, those with the most wins first.
fn champions(farm: &Farm) -> Table {
    let champions = farm.standing().filter_map(|hill| {
        let best = hill.warriors.iter().max_by_key(|warrior| (warrior.wins, Reverse(warrior.id)));
        Some((hill.id, best?))
    });
    let mut champions: Vec<_> = champions.collect();
    champions.sort_by_key(|(_, best)| Reverse(best.wins));
    let mut table = Table::new(["hill", "best", "wins", "perks"]);
    for (hill, best) in champions {
        let cells: [&dyn Display; 4] =
            [&hill, &format!("#{}", best.id), &best.wins, &layers::describe(best.fighter())];
        table.row(hill.tint(), cells);
    }
    table
}

/// The living ant with this `number`.
pub(super) fn ant(farm: &Farm, number: u64) -> Result<Scene, Problem> {
    let mut hills = farm.standing().filter(|_| number <= farm.last_ant.get());
    let found = hills.find_map(|hill| ant_of(hill, number));
    found.ok_or_else(|| match farm.last_ant.get() {
        last if number > last => {
            Problem::new(format!("there is no ant {number}; the youngest is {last}"))
        }
        _ => Problem::new(format!("ant {number} is dead")),
    })
}

fn ant_of(hill: &Hill, number: u64) -> Option<Scene> {
    let heading = |caste: CasteIndex, doing: String| {
        let (caste, title) = (hill.castes[caste.get()].name(), title(hill));
        Scene::new().tinted_line(
            format_args!("Ant {number}: {caste} of hill {title}, {doing}"),
            hill.id.tint(),
        )
    };
    if let Some(worker) = hill.workers.iter().find(|ant| ant.id.get() == number) {
        return Some(heading(worker.caste, "inside".into()));
    }
    if let Some(forager) = hill.foragers.iter().find(|ant| ant.id.get() == number) {
        let load = if forager.laden { "carrying food" } else { "empty-handed" };
        return Some(heading(forager.caste, format!("at {}, {load}", forager.at)));
    }
    let warrior = hill.warriors.iter().find(|ant| ant.id.get() == number)?;
    let fighter = warrior.fighter();
    let layers: Vec<_> = layers::all(fighter).map(Fighter::name).collect();
    Some(
        heading(
            warrior.caste,
            format!("at {}, {}", warrior.at, text::counted(warrior.wins, "win")),
        )
        .line(format_args!("Health {}, pace {}", fighter.health(), fighter.pace().get()))
        .line(format_args!("Layers, outermost first: {}", layers.join(" > "))),
    )
}

#[derive(Serialize)]
pub(super) struct Summary<'a> {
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
                Some(Fall { cause: Cause::Raid, cycle }) => format!("raided at {cycle}"),
                Some(Fall { cause: Cause::Starved, cycle }) => format!("starved at {cycle}"),
                None => "standing".into(),
            };
            let Totals { born, built, food, kills, duels, raids } = hill.totals;
            let totals = [born, built, food, kills, duels, raids].map(|total| total.to_string());
            table.row(
                hill.id.tint(),
                [title(hill), hill.temperament.name().into(), fate].into_iter().chain(totals),
            );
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
