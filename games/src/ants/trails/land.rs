//! The land: where hills stand, and where food falls.

use tiltyard_patterns::{Dice, Position};

use crate::ants::events::FoodGrown;
use crate::ants::farm::Farm;
use crate::ants::ids::HillId;
use crate::ants::meadow::{BARE, Ground, Meadow};
use crate::ants::measures::Food;
use crate::ants::paths::within;
use crate::ants::today::Today;

const STEPS_APART: usize = 20;
/// After this many sites that are too near a hill, the next may be a step nearer.
const TRIES: usize = 100;

const FIRST_PATCHES: usize = 8;
const PATCH_RADIUS: u16 = 2;
/// The cells within that many steps of its centre, the nearest first.
#[rustfmt::skip]
const PATCH: [(i16, i16); 13] = [
    (0, 0),
    (-1, 0), (0, -1), (0, 1), (1, 0),
    (-2, 0), (-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1), (2, 0),
];
const PIECES_A_CELL: u32 = 10;
const PIECES_A_PATCH: u128 = PATCH.len() as u128 * PIECES_A_CELL as u128;

/// Sites for that many `hills`, as far apart as there is room for.
pub(super) fn sites(meadow: &mut Meadow, hills: usize, dice: &mut Dice) -> Vec<Position> {
    let roomiest = (meadow.size.cells() / hills).isqrt();
    let mut apart = i16::try_from(STEPS_APART.min(roomiest)).unwrap_or(0);
    // It keeps later sites away, whichever hill comes to stand there.
    let stake = Ground::Hill(HillId::at(0));
    let mut sites = Vec::with_capacity(hills);
    while sites.len() < hills {
        let is_lone =
            |&site: &Position| !within(meadow.size, site, apart - 1).any(|at| meadow.has_hill(at));
        let mut tries = (0..TRIES).map(|_| meadow.random_cell(dice, Meadow::has_room_at));
        match tries.find(is_lone) {
            Some(site) => {
                *meadow.ground_mut(site) = stake;
                sites.push(site);
            }
            None => apart -= 1,
        }
    }
    // They were only staked out: the builder puts each hill there.
    for &site in &sites {
        *meadow.ground_mut(site) = BARE;
    }
    // Later sites lie nearer to the edges, which must not go with a hill's number.
    dice.shuffle(&mut sites);
    sites
}

/// More than four hills get two each, and a small meadow gets one for each 100 cells.
pub(super) fn drop_first_patches(farm: &mut Farm, today: &mut Today<'_, '_>) {
    let wanted = FIRST_PATCHES.max(2 * farm.hills.len());
    for _ in 0..wanted.min(farm.meadow.size.cells().div_ceil(100)) {
        drop_patch(farm, today);
    }
}

/// Each cycle's food goes toward the next patch.
pub(super) fn drop_due_patches(farm: &mut Farm, today: &mut Today<'_, '_>) {
    let by_cycle = |cycle: u64| u128::from(cycle) * farm.settings.food as u128 / PIECES_A_PATCH;
    for _ in by_cycle(today.cycle.get() - 1)..by_cycle(today.cycle.get()) {
        drop_patch(farm, today);
    }
}

/// It keeps off the edges where there is room. What would fall on a hill does not fall.
fn drop_patch(farm: &mut Farm, today: &mut Today<'_, '_>) {
    let size = farm.meadow.size;
    let rim = PATCH_RADIUS;
    let is_inside = |place: u16, side: u16| side <= 2 * rim || (rim..side - rim).contains(&place);
    let is_whole = |_: &Meadow, centre: Position| {
        is_inside(centre.row(), size.rows()) && is_inside(centre.column(), size.columns())
    };
    let centre = farm.meadow.random_cell(&mut farm.dice, is_whole);
    let cells = PATCH.iter().filter_map(|&offset| size.shift(centre, offset));
    if farm.meadow.outgrows_the_cache() {
        farm.meadow.warm(cells.clone());
    }
    for at in cells {
        if farm.meadow.sow(at, Food(PIECES_A_CELL)) {
            today.tell_times(PIECES_A_CELL, || FoodGrown { at });
        }
    }
}
