//! Life outdoors: each ant's step, and the food that it leads to.

use super::crowd::Seat;
use super::events::{FoodDelivered, FoodFound, Moved};
use super::farm::Farm;
use super::hill::Hill;
use super::ids::HillId;
use super::meadow::Walker;
use super::measures::Pace;
use super::meetings;
use super::rule_set::{Fate, Outdoors};
use super::today::Today;

pub(super) fn wander(rules: &impl Outdoors, farm: &mut Farm, today: &mut Today<'_, '_>) {
    // Hills move in a fresh order each cycle, so none has a lasting advantage.
    let mut order = farm.standing.clone();
    farm.dice.shuffle(&mut order);
    for id in order {
        let hill = &farm.hills[id];
        if farm.meadow.outgrows_the_cache() {
            farm.meadow.warm(hill.foragers.iter().map(|ant| ant.at));
            farm.meadow.scents.warm(hill.foragers.iter().map(|ant| ant.at));
            farm.meadow.warm(hill.warriors.iter().map(|ant| ant.at));
        }
        move_each(
            farm,
            id,
            |hill| hill.foragers.len(),
            |farm, seat| rules.forager_pace(farm, seat),
            |farm, seat| step_forager(rules, farm, seat, today),
        );
        move_each(
            farm,
            id,
            |hill| hill.warriors.len(),
            |farm, seat| rules.warrior_pace(farm, seat),
            |farm, seat| step_warrior(rules, farm, seat, today),
        );
    }
}

/// Has each ant of one role take its steps. One that dies leaves its seat to the last.
#[inline(never)] // A browser makes quicker code of two small functions than of one large one.
fn move_each(
    farm: &mut Farm,
    hill: HillId,
    count: impl Fn(&Hill) -> usize,
    pace: impl Fn(&Farm, Seat) -> Pace,
    mut step: impl FnMut(&mut Farm, Seat) -> Fate,
) {
    let (mut index, mut steps) = (0, 0);
    while index < count(&farm.hills[hill]) {
        let seat = Seat { hill, index };
        let fate = (0..pace(farm, seat).get()).try_for_each(|_| {
            steps += 1;
            step(farm, seat)
        });
        index += usize::from(fate.is_ok());
    }
    farm.steps += steps;
}

#[inline]
fn step_forager(
    rules: &impl Outdoors,
    farm: &mut Farm,
    seat: Seat,
    today: &mut Today<'_, '_>,
) -> Fate {
    let at = rules.forager_way(farm, seat);
    let forager = &mut farm.hills[seat.hill].foragers[seat.index];
    let (ant, from) = (forager.id, std::mem::replace(&mut forager.at, at));
    let has_company = farm.meadow.walk(Walker::Forager, seat, from, at);
    today.tell(|| Moved { ant, at });
    if has_company {
        meetings::of_forager(rules, farm, seat, at, today)?;
    }

    let hill = &mut farm.hills[seat.hill];
    let laden = &mut hill.foragers[seat.index].laden;
    if *laden {
        if at == hill.site {
            *laden = false;
            hill.food.add_one();
            hill.totals.food += 1;
            today.tell(|| FoodDelivered { ant, hill: seat.hill });
        }
    } else if farm.meadow.reap(at) {
        *laden = true;
        today.tell(|| FoodFound { ant, hill: seat.hill, at });
    }
    rules.forager_stepped(farm, seat, at, today);
    Ok(())
}

#[inline]
fn step_warrior(
    rules: &impl Outdoors,
    farm: &mut Farm,
    seat: Seat,
    today: &mut Today<'_, '_>,
) -> Fate {
    let at = rules.warrior_way(farm, seat);
    let warrior = &mut farm.hills[seat.hill].warriors[seat.index];
    let from = std::mem::replace(&mut warrior.at, at);
    let has_company = farm.meadow.walk(Walker::Warrior, seat, from, at);
    today.tell(|| Moved { ant: warrior.id, at });
    if has_company {
        meetings::of_warrior(rules, farm, seat, at, today)?;
    }
    rules.warrior_stepped(farm, seat, at, today);
    Ok(())
}
