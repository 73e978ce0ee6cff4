//! Chooses the sites of the hills, and places patches of food.

use tiltyard_patterns::{Dice, Position};

use crate::ants::events::{Cycle, FoodGrown};
use crate::ants::meadow::paths::within;
use crate::ants::meadow::{EMPTY_GROUND, Ground, Meadow};
use crate::ants::model::Farm;
use crate::ants::units::{Food, HillId};

/// The preferred minimum number of steps between two hills.
const STEPS_APART: usize = 20;
/// After this many random sites were too near a hill, the minimum distance is reduced by one.
const TRIES_PER_DISTANCE: usize = 100;

const FIRST_PATCHES: usize = 8;
const PATCH_RADIUS: u16 = 2;
/// The number of cells within `PATCH_RADIUS` steps of a patch's centre.
const CELLS_PER_PATCH: u128 = 13;
const PIECES_PER_CELL: u32 = 10;
const PIECES_PER_PATCH: u128 = CELLS_PER_PATCH * PIECES_PER_CELL as u128;

/// Chooses sites for this many `hills`, as far apart as the meadow allows.
pub(crate) fn sites(meadow: &mut Meadow, hills: usize, dice: &mut Dice) -> Vec<Position> {
    let widest_spacing = (meadow.size.cells() / hills).isqrt();
    let mut apart = i16::try_from(STEPS_APART.min(widest_spacing)).unwrap_or(0);
    // A temporary hill keeps later sites away. Its id does not matter.
    let placeholder = Ground::Hill(HillId::at(0));
    let mut sites = Vec::with_capacity(hills);
    while sites.len() < hills {
        let is_far_enough =
            |&site: &Position| !within(meadow.size, site, apart - 1).any(|at| meadow.has_hill(at));
        let mut tries =
            (0..TRIES_PER_DISTANCE).map(|_| meadow.random_cell(dice, Meadow::is_valid_site));
        match tries.find(is_far_enough) {
            Some(site) => {
                *meadow.ground_mut(site) = placeholder;
                sites.push(site);
            }
            None => apart -= 1,
        }
    }
    // Remove the temporary hills. The builder places the real ones.
    for &site in &sites {
        *meadow.ground_mut(site) = EMPTY_GROUND;
    }
    // Later sites tend to be nearer the edges. Shuffle them, so that no hill id has an advantage.
    dice.shuffle(&mut sites);
    sites
}

/// Adds the initial food: 8 patches or 2 per hill, whichever is more, but at most 1 per 100 cells.
pub(crate) fn drop_first_patches(farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
    let wanted = FIRST_PATCHES.max(2 * farm.hills.len());
    for _ in 0..wanted.min(farm.meadow.size.cells().div_ceil(100)) {
        drop_patch(farm, cycle);
    }
}

/// Adds a patch each time that the food per cycle has added up to a whole patch.
pub(crate) fn drop_due_patches(farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
    let by_cycle = |cycle: u64| u128::from(cycle) * farm.settings.food as u128 / PIECES_PER_PATCH;
    for _ in by_cycle(cycle.number.get() - 1)..by_cycle(cycle.number.get()) {
        drop_patch(farm, cycle);
    }
}

/// Adds a patch at a random place, away from the edges if the meadow is large enough. Cells with a
/// hill get no food.
fn drop_patch(farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
    let size = farm.meadow.size;
    let margin = PATCH_RADIUS;
    let is_inside =
        |place: u16, side: u16| side <= 2 * margin || (margin..side - margin).contains(&place);
    let fits_inside = |_: &Meadow, centre: Position| {
        is_inside(centre.row(), size.rows()) && is_inside(centre.column(), size.columns())
    };
    let centre = farm.meadow.random_cell(&mut farm.dice, fits_inside);
    let cells = || within(size, centre, PATCH_RADIUS.cast_signed());
    if farm.meadow.exceeds_cache() {
        farm.meadow.prefetch(cells());
    }
    for at in cells() {
        if farm.meadow.add_food(at, Food(PIECES_PER_CELL)) {
            cycle.emit_repeated(PIECES_PER_CELL, || FoodGrown { at });
        }
    }
}
