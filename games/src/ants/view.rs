//! Draws the farm: a map of the meadow, followed by the hills' tables and gauges.

pub(crate) mod close_up;
pub(crate) mod tables;

use tiltyard_patterns::{Grid, Map, Percent, Scene, Sign, Size, Table, Tint};

use super::meadow::Scent;
use super::meadow::paths::main_direction;
use super::model::{Farm, Hill, Warrior, WarriorState};
use super::units::HillId;

/// Draws the meadow and the tables of hills.
pub(crate) fn state(farm: &Farm, room: Size) -> Scene {
    // One cell cannot show a map or a table. Charts often request it, to get only the gauges.
    if room.cells() == 1 {
        return with_gauges(Scene::new(), farm);
    }
    with_figures(meadow_scene(farm, room), tables::hills(farm), farm)
}

/// Like [`state`], but for the web page: it always draws the ants as signs, and numbers every hill.
pub(crate) fn page_state(farm: &Farm, room: Size) -> Scene {
    let mut map = sign_map(farm, room);
    map.add_legend(Sign::Ruin, "fallen hill");
    with_figures(Scene::new().map(map), tables::numbered_hills(farm), farm)
}

fn with_figures(meadow: Scene, hills: Table, farm: &Farm) -> Scene {
    with_gauges(meadow.table(hills).table(tables::champions(farm)), farm)
}

fn with_gauges(mut scene: Scene, farm: &Farm) -> Scene {
    for hill in farm.standing_hills() {
        scene = scene.gauge("warriors", mark(hill.id), hill.id.tint(), hill.warriors.len() as u64);
    }
    for hill in farm.standing_hills() {
        scene = scene.gauge("ants", mark(hill.id), hill.id.tint(), hill.ants() as u64);
    }
    scene
}

const LEGEND: [(Sign, &str); 4] = [
    (Sign::Base('1'), "hill"),
    (Sign::Food(10), "food"),
    (Sign::Gatherer, "forager"),
    (Sign::Carrier, "laden"),
];

/// Draws the meadow as a grid of letters if it fits and the rule set allows that, or else as signs.
fn meadow_scene(farm: &Farm, room: Size) -> Scene {
    let heading = |note: &str| {
        let heading = format!("The meadow at cycle {}{note}", farm.cycle);
        Scene::new().tinted_line(heading, Tint::Strong)
    };
    let constants = farm.rule_set().constants();
    let grid = Grid::fitted(farm.meadow.size, room);
    if grid.scale() == 1 && constants.allows_letter_grid {
        let legend = "@1 hill 1  w1 warrior  f1 forager  F1 laden";
        return heading(" (* is food)").grid(letter_grid(farm, grid)).line(legend);
    }
    let map = sign_map(farm, room);
    match map.scale() {
        1 => heading("").map(map),
        n => heading(&format!(" ({n}x{n} cells per mark)")).map(map),
    }
}

fn letter_grid(farm: &Farm, mut grid: Grid) -> Grid {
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

pub(crate) fn sign_map(farm: &Farm, room: Size) -> Map {
    let mut map = Map::fitted(farm.meadow.size, room);
    for &(sign, meaning) in LEGEND.iter().chain(farm.rule_set().constants().legend) {
        map.add_legend(sign, meaning);
    }
    for (at, food) in farm.meadow.food() {
        map.put(at, Sign::Food(food.0), Tint::Good);
    }
    let fresh = u32::from(farm.meadow.scents.fresh.0).max(1);
    for Scent(at, hill, left) in farm.meadow.scents.all() {
        let freshness = 100 * u32::from(left.0) / fresh;
        map.put(at, Sign::Trail(Percent::new(freshness)), hill.tint());
    }
    for ruin in farm.hills.iter().filter(|hill| !hill.is_standing()) {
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
        let posts = hill.posts().into_iter().map(|at| (at, Sign::Post, "post"));
        for (at, sign, meaning) in
            posts.chain(hill.trails.gather.map(|at| (at, Sign::Target, "goal")))
        {
            map.put(at, sign, tint);
            map.add_legend(sign, meaning);
        }
        map.put(hill.site, Sign::Base(mark(hill.id)), tint);
    }
    map
}

/// All warriors of one march point the same way, whatever their last step was.
fn sign_of(warrior: &Warrior, hill: &Hill) -> Sign {
    let direction = match warrior.state {
        Some(WarriorState::Returning(_)) => main_direction(warrior.at, hill.site),
        Some(state @ WarriorState::Advancing(_)) => {
            state.post().and_then(|post| main_direction(warrior.at, post))
        }
        _ => warrior.goal().and_then(|goal| main_direction(hill.site, goal)),
    };
    direction.map_or(Sign::Soldier, Sign::Marcher)
}

/// Returns the character for a hill on the map. The characters repeat after 35 hills.
fn mark(id: HillId) -> char {
    let marks = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    char::from(marks[id.index() % marks.len()])
}

fn title(hill: &Hill) -> String {
    format!("{} {}", hill.id, hill.name)
}
