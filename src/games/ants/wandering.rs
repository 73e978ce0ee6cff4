//! Life outdoors: each ant's step, and the meetings and the food that it leads to.

use super::crowd::Seat;
use super::events::{FoodDelivered, FoodFound, Moved, Today};
use super::farm::Farm;
use super::ids::HillId;
use super::meadow::{Ground, Walker};
use super::meetings::{ambush, duel, raid};
use super::rule_set::{Fate, Outdoors};

pub(super) fn wander(rules: &impl Outdoors, farm: &mut Farm, today: &mut Today<'_, '_>) {
    // Hills move in a fresh order each cycle, so none has a lasting advantage.
    let mut order = farm.standing.clone();
    farm.dice.shuffle(&mut order);
    for id in order {
        let hill = &farm.hills[id.index()];
        farm.meadow.warm(hill.foragers.iter().map(|ant| ant.at));
        farm.meadow.scents.warm(hill.foragers.iter().map(|ant| ant.at));
        farm.meadow.warm(hill.warriors.iter().map(|ant| ant.at));
        move_foragers(rules, farm, id, today);
        move_warriors(rules, farm, id, today);
    }
}

// A browser makes quicker code of two smaller functions than of one.
#[inline(never)]
fn move_foragers(rules: &impl Outdoors, farm: &mut Farm, hill: HillId, today: &mut Today<'_, '_>) {
    let mut index = 0;
    while index < farm.hills[hill.index()].foragers.len() {
        let seat = Seat { hill, index };
        let mut steps = 0..rules.forager_pace(farm, seat).get();
        let fate = steps.try_for_each(|_| step_forager(rules, farm, seat, today));
        index += usize::from(fate.is_ok());
    }
}

#[inline(never)]
fn move_warriors(rules: &impl Outdoors, farm: &mut Farm, hill: HillId, today: &mut Today<'_, '_>) {
    let mut index = 0;
    while index < farm.hills[hill.index()].warriors.len() {
        let seat = Seat { hill, index };
        let mut steps = 0..rules.warrior_pace(farm, seat).get();
        let fate = steps.try_for_each(|_| step_warrior(rules, farm, seat, today));
        index += usize::from(fate.is_ok());
    }
}

fn step_forager(
    rules: &impl Outdoors,
    farm: &mut Farm,
    seat: Seat,
    today: &mut Today<'_, '_>,
) -> Fate {
    let at = rules.forager_way(farm, seat);
    let forager = &mut farm.hills[seat.hill.index()].foragers[seat.index];
    let ant = forager.id;
    farm.meadow.leave(Walker::Forager, seat, forager.at);
    farm.meadow.enter(Walker::Forager, seat, at);
    forager.at = at;
    farm.steps += 1;
    today.tell(|| Moved { ant, at });

    if let Some(rivals) = farm.meadow.rivals(Walker::Warrior, seat.hill, at) {
        for warrior in rivals {
            ambush(rules, farm, warrior, seat, at, today)?;
        }
    }

    let hill = &mut farm.hills[seat.hill.index()];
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

fn step_warrior(
    rules: &impl Outdoors,
    farm: &mut Farm,
    seat: Seat,
    today: &mut Today<'_, '_>,
) -> Fate {
    let at = rules.warrior_way(farm, seat);
    let warrior = &mut farm.hills[seat.hill.index()].warriors[seat.index];
    farm.meadow.leave(Walker::Warrior, seat, warrior.at);
    farm.meadow.enter(Walker::Warrior, seat, at);
    warrior.at = at;
    farm.steps += 1;
    today.tell(|| Moved { ant: warrior.id, at });

    if let Ground::Hill(target) = *farm.meadow.ground(at)
        && target != seat.hill
    {
        raid(rules, farm, seat, target, today)?;
    }
    // Warriors come first, since they stand between him and their foragers.
    if let Some(rivals) = farm.meadow.rivals(Walker::Warrior, seat.hill, at) {
        for rival in rivals {
            duel(rules, farm, seat, rival, at, today)?;
        }
    }
    if let Some(rivals) = farm.meadow.rivals(Walker::Forager, seat.hill, at) {
        for forager in rivals {
            // The forager's death does not end the warrior's step.
            _ = ambush(rules, farm, seat, forager, at, today);
        }
    }
    rules.warrior_stepped(farm, seat, at, today);
    Ok(())
}
