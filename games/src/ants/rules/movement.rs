//! Moves the ants one step at a time, and lets foragers pick up and deliver food.

use super::{MovementRules, Survival, encounters};
use crate::ants::events::{Cycle, FoodDelivered, FoodFound, Moved};
use crate::ants::meadow::{AntHandle, OutdoorRole};
use crate::ants::model::{Farm, Hill};
use crate::ants::units::{HillId, Pace};

/// Moves the ants of every standing hill, one hill at a time.
pub(crate) fn move_ants(rules: &impl MovementRules, farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
    // Shuffle the hills in each cycle, so that none has a lasting advantage.
    let mut order = farm.standing.clone();
    farm.dice.shuffle(&mut order);
    for id in order {
        let hill = &farm.hills[id];
        if farm.meadow.exceeds_cache() {
            farm.meadow.prefetch(hill.foragers.iter().map(|ant| ant.at));
            farm.meadow.scents.prefetch(hill.foragers.iter().map(|ant| ant.at));
            farm.meadow.prefetch(hill.warriors.iter().map(|ant| ant.at));
        }
        move_each(
            farm,
            id,
            |hill| hill.foragers.len(),
            |farm, handle| rules.forager_pace(farm, handle),
            |farm, handle| step_forager(rules, farm, handle, cycle),
        );
        move_each(
            farm,
            id,
            |hill| hill.warriors.len(),
            |farm, handle| rules.warrior_pace(farm, handle),
            |farm, handle| step_warrior(rules, farm, handle, cycle),
        );
    }
}

/// Moves each ant of one role in one hill. When an ant dies, the last ant takes over its index.
#[inline(never)] // Browsers compile two small functions to faster code than one large function.
fn move_each(
    farm: &mut Farm,
    hill: HillId,
    count: impl Fn(&Hill) -> usize,
    pace: impl Fn(&Farm, AntHandle) -> Pace,
    mut step: impl FnMut(&mut Farm, AntHandle) -> Survival,
) {
    let (mut index, mut steps) = (0, 0);
    while index < count(&farm.hills[hill]) {
        let handle = AntHandle { hill, index };
        let survival = (0..pace(farm, handle).get()).try_for_each(|_| {
            steps += 1;
            step(farm, handle)
        });
        index += usize::from(survival.is_ok());
    }
    farm.steps += steps;
}

fn step_forager(
    rules: &impl MovementRules,
    farm: &mut Farm,
    handle: AntHandle,
    cycle: &mut Cycle<'_, '_>,
) -> Survival {
    let at = rules.forager_destination(farm, handle);
    let forager = &mut farm.hills[handle.hill].foragers[handle.index];
    let (ant, from) = (forager.id, std::mem::replace(&mut forager.at, at));
    let may_meet_rival = farm.meadow.walk(OutdoorRole::Forager, handle, from, at);
    cycle.emit(|| Moved { ant, at });
    if may_meet_rival {
        encounters::run_for_forager(rules, farm, handle, at, cycle)?;
    }

    let hill = &mut farm.hills[handle.hill];
    let laden = &mut hill.foragers[handle.index].laden;
    if *laden {
        if at == hill.site {
            *laden = false;
            hill.food.add_one();
            hill.totals.food += 1;
            cycle.emit(|| FoodDelivered { ant, hill: handle.hill });
        }
    } else if farm.meadow.take_food(at) {
        *laden = true;
        cycle.emit(|| FoodFound { ant, hill: handle.hill, at });
    }
    rules.forager_stepped(farm, handle, cycle);
    Ok(())
}

fn step_warrior(
    rules: &impl MovementRules,
    farm: &mut Farm,
    handle: AntHandle,
    cycle: &mut Cycle<'_, '_>,
) -> Survival {
    let at = rules.warrior_destination(farm, handle);
    let warrior = &mut farm.hills[handle.hill].warriors[handle.index];
    let from = std::mem::replace(&mut warrior.at, at);
    let may_meet_rival = farm.meadow.walk(OutdoorRole::Warrior, handle, from, at);
    cycle.emit(|| Moved { ant: warrior.id, at });
    if may_meet_rival {
        encounters::run_for_warrior(rules, farm, handle, at, cycle)?;
    }
    rules.warrior_stepped(farm, handle, cycle);
    Ok(())
}
