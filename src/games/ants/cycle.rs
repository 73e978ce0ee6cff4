//! The order of a cycle.

use super::events::{Ended, FoodGrown, Today};
use super::fall::Cause;
use super::farm::Farm;
use super::hill::Nursery;
use super::meadow::Ground;
use super::wandering::wander;
use crate::Context;

pub(super) fn run(farm: &mut Farm, cx: &mut Context<'_>) {
    farm.cycle += 1;
    let today = &mut Today { cycle: farm.cycle, cx };
    grow_food(farm, today);
    for id in &farm.standing {
        farm.hills[id.index()].add_room(farm.rules.max_ants, today);
    }
    let nursery = &mut Nursery { last_ant: &mut farm.last_ant, meadow: &mut farm.meadow };
    for id in &farm.standing {
        farm.hills[id.index()].breed(farm.rules.max_ants, nursery, today);
    }
    wander(farm, today);
    starve(farm, today);
    if farm.has_ended() {
        today.tell(|| Ended { hill: farm.winner().map(|hill| hill.id) });
    }
}

fn grow_food(farm: &mut Farm, today: &mut Today<'_, '_>) {
    for _ in 0..farm.rules.food {
        let at = farm.meadow.random_cell(&mut farm.dice, |meadow, at| !meadow.has_hill(at));
        if let Ground::Open(food) = farm.meadow.ground(at) {
            food.add_one();
        }
        today.tell(|| FoodGrown { at });
    }
}

fn starve(farm: &mut Farm, today: &mut Today<'_, '_>) {
    farm.standing.retain(|id| {
        let hill = &mut farm.hills[id.index()];
        if hill.fall.is_none() && hill.foragers.is_empty() {
            hill.destroy(Cause::Starved, &mut farm.meadow, today);
        }
        hill.fall.is_none()
    });
}
