//! The meadow from above.

use tiltyard_patterns::{Grid, Map, Percent, Scene, Sign, Size, Tint};

use super::labels::mark;
use crate::ants::ant::Warrior;
use crate::ants::farm::Farm;
use crate::ants::hill::Hill;
use crate::ants::paths::direction;
use crate::ants::rulebook;
use crate::ants::scent::Scent;
use crate::ants::states::Duty;

const LEGEND: [(Sign, &str); 4] = [
    (Sign::Base('1'), "hill"),
    (Sign::Food(10), "food"),
    (Sign::Gatherer, "forager"),
    (Sign::Carrier, "laden"),
];

/// Marks that name each ant's hill where they fit and say it all, and signs otherwise.
pub(super) fn scene(farm: &Farm, room: Size) -> Scene {
    let heading = |note: &str| {
        let heading = format!("The meadow at cycle {}{note}", farm.cycle);
        Scene::new().tinted_line(heading, Tint::Strong)
    };
    let terms = rulebook::of(farm).terms();
    let grid = Grid::fitted(farm.meadow.size, room);
    if grid.scale() == 1 && terms.do_marks_suffice {
        let legend = "@1 hill 1  w1 warrior  f1 forager  F1 laden";
        return heading(" (* is food)").grid(marks(farm, grid)).line(legend);
    }
    let map = signs(farm, room);
    match map.scale {
        1 => heading("").map(map),
        n => heading(&format!(" ({n}x{n} cells a mark)")).map(map),
    }
}

fn marks(farm: &Farm, mut grid: Grid) -> Grid {
    for (at, _) in farm.meadow.food() {
        grid.put(at, [' ', '*'], Tint::Good);
    }
    for Hill { id, foragers, .. } in farm.standing_hills() {
        for forager in foragers {
            grid.put(forager.at, [if forager.laden { 'F' } else { 'f' }, mark(*id)], id.tint());
        }
    }
    for Hill { id, warriors, .. } in farm.standing_hills() {
        for warrior in warriors {
            grid.put(warrior.at, ['w', mark(*id)], id.tint());
        }
    }
    for Hill { id, site, .. } in farm.standing_hills() {
        grid.put(*site, ['@', mark(*id)], id.tint());
    }
    grid
}

pub(super) fn signs(farm: &Farm, room: Size) -> Map {
    let mut map = Map::fitted(farm.meadow.size, room);
    for &(sign, meaning) in LEGEND.iter().chain(rulebook::of(farm).terms().legend) {
        map.explain(sign, meaning);
    }
    for (at, food) in farm.meadow.food() {
        map.put(at, Sign::Food(food.0), Tint::Good);
    }
    let fresh = u32::from(farm.meadow.scents.fresh.0).max(1);
    for Scent(at, hill, left) in farm.meadow.scents.all() {
        let freshness = 100 * u32::from(left.0) / fresh;
        map.put(at, Sign::Trail(Percent::new(freshness)), hill.tint());
    }
    for ruin in farm.hills.iter().filter(|hill| !hill.stands()) {
        map.put(ruin.site, Sign::Ruin, Tint::Faint);
    }
    for hill in farm.standing_hills() {
        let tint = hill.id.tint();
        for forager in &hill.foragers {
            let sign = if forager.laden { Sign::Carrier } else { Sign::Gatherer };
            map.put_mover(forager.id.get(), forager.at, sign, tint);
        }
        for warrior in &hill.warriors {
            map.put_mover(warrior.id.get(), warrior.at, sign_of(warrior, hill), tint);
        }
        map.put(hill.site, Sign::Base(mark(hill.id)), tint);
    }
    map
}

/// A whole column points one way, however its warriors step.
fn sign_of(warrior: &Warrior, hill: &Hill) -> Sign {
    let way = match warrior.state {
        Some(Duty::Returning(_)) => direction(warrior.at, hill.site),
        state => state.and_then(Duty::goal).and_then(|goal| direction(hill.site, goal)),
    };
    way.map_or(Sign::Soldier, Sign::Marcher)
}
