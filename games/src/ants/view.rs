//! The farm's pictures: the state, one ant or hill, and the summary.

mod close_up;
mod labels;
mod map;
mod summary;
mod tables;

pub(super) use close_up::{close_up, sights};
pub(super) use summary::Summary;
pub(super) use tables::figures;

use tiltyard_patterns::{Scene, Sign, Size};

use self::labels::mark;
use super::farm::Farm;
use super::hill::Hill;

pub(super) fn state(farm: &Farm, room: Size) -> Scene {
    // One mark can show no meadow and no table. A chart asks for so little, and asks often.
    if room.cells() == 1 {
        return with_gauges(Scene::new(), farm);
    }
    with_figures(map::scene(farm, room), farm)
}

/// The same, with signs for the ants under any rules.
pub(super) fn state_in_signs(farm: &Farm, room: Size) -> Scene {
    let mut map = map::signs(farm, room);
    if farm.standing.len() < farm.hills.len() {
        map.explain(Sign::Ruin, "fallen hill");
    }
    with_figures(Scene::new().map(map), farm)
}

fn with_figures(meadow: Scene, farm: &Farm) -> Scene {
    with_gauges(meadow.table(tables::hills(farm)).table(tables::champions(farm)), farm)
}

fn with_gauges(scene: Scene, farm: &Farm) -> Scene {
    let gauges = |scene, what, count: fn(&Hill) -> usize| {
        farm.standing_hills().fold(scene, |scene: Scene, hill| {
            scene.gauge(what, mark(hill.id), hill.id.tint(), count(hill) as u64)
        })
    };
    gauges(gauges(scene, "warriors", |hill| hill.warriors.len()), "ants", Hill::ants)
}
