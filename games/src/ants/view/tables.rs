//! The hills in figures.

use std::cmp::Reverse;
use std::fmt::Display;

use tiltyard_patterns::{Table, Tint};

use super::labels::{mark, title};
use crate::ants::caste::Caste;
use crate::ants::farm::Farm;
use crate::ants::fighter::Fighter;
use crate::ants::hill::Hill;
use crate::ants::layers;

pub(super) fn hills(farm: &Farm) -> Table {
    let castes = farm.standing_hills().take(1).flat_map(|hill| &hill.castes).map(Caste::name);
    let mut table =
        Table::new(["hill", "queen", "ants", "food", "rooms"].into_iter().chain(castes));
    for hill in farm.standing_hills() {
        let numbers = [hill.ants(), hill.food.0 as usize, hill.rooms()].into_iter();
        let numbers = numbers.chain(hill.castes.iter().map(Caste::ants)).map(|n| n.to_string());
        let names = [title(hill), hill.temperament.name().into()];
        table.row(hill.id.tint(), names.into_iter().chain(numbers).chain([march(hill)]));
    }
    table.or_narrower(by_role(farm).or_narrower(in_brief(farm)))
}

fn by_role(farm: &Farm) -> Table {
    let mut table = Table::new(["queen", "forage", "fight", "food"]);
    for hill in farm.standing_hills() {
        let cells: [&dyn Display; 5] =
            [&queen(hill), &hill.foragers.len(), &hill.warriors.len(), &hill.food.0, &march(hill)];
        table.row(hill.id.tint(), cells);
    }
    with_the_fallen(table, farm)
}

/// A few hills get two lines each, and more get one without their queens.
fn in_brief(farm: &Farm) -> Table {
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
    with_the_fallen(table, farm)
}

fn with_the_fallen(mut table: Table, farm: &Farm) -> Table {
    for hill in farm.hills.iter().filter(|hill| !hill.stands()) {
        table.row(Tint::Faint, [format!("{} †", queen(hill))]);
    }
    table
}

fn queen(hill: &Hill) -> String {
    format!("{} {}", mark(hill.id), hill.temperament.name())
}

fn march(hill: &Hill) -> String {
    hill.affairs.campaign.map_or(String::new(), |campaign| format!("→ {}", mark(campaign.target)))
}

/// Each hill's best warrior, those with the most wins first.
pub(super) fn champions(farm: &Farm) -> Table {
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

/// A row for each hill. A fallen one keeps its totals, and has no ants and no food.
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
        let stands = hill.stands();
        let cells: [&dyn Display; 13] = [
            &farm.seed,
            &farm.cycle,
            &hill.id,
            &hill.temperament.name(),
            &stands,
            &hill.ants(),
            &hill.workers.len(),
            &hill.foragers.len(),
            &hill.warriors.len(),
            &hill.rooms(),
            &if stands { hill.food.0 } else { 0 },
            &hill.totals.food,
            &hill.totals.born,
        ];
        table.row(Tint::Plain, cells);
    }
    table
}
