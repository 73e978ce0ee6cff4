//! Life outdoors: each ant's step, and the meetings and the food that it leads to.

use super::crowd::Seat;
use super::events::{FoodDelivered, FoodFound, Moved, Today};
use super::farm::Farm;
use super::meadow::{Ground, Walker};
use super::meetings::{Fate, ambush, duel, raid};

pub(super) fn wander(farm: &mut Farm, today: &mut Today<'_, '_>) {
    // Hills move in a fresh order each cycle, so none has a lasting advantage.
    let mut order = farm.standing.clone();
    farm.dice.shuffle(&mut order);
    for id in order {
        let hill = &farm.hills[id.index()];
        farm.meadow.warm(hill.foragers.iter().map(|ant| ant.at));
        farm.meadow.warm(hill.warriors.iter().map(|ant| ant.at));
        let mut index = 0;
        while index < farm.hills[id.index()].foragers.len() {
            index += usize::from(step_forager(farm, Seat { hill: id, index }, today).is_ok());
        }
        let mut index = 0;
        while let Some(warrior) = farm.hills[id.index()].warriors.get(index) {
            let (mut steps, seat) = (0..warrior.pace().get(), Seat { hill: id, index });
            index += usize::from(steps.try_for_each(|_| step_warrior(farm, seat, today)).is_ok());
        }
    }
}

fn step_forager(farm: &mut Farm, seat: Seat, today: &mut Today<'_, '_>) -> Fate {
    let hill = &mut farm.hills[seat.hill.index()];
    let forager = &mut hill.foragers[seat.index];
    let at = if forager.laden {
        farm.meadow.homeward(forager.at, hill.site, &mut farm.dice)
    } else {
        farm.meadow.wander(forager.at, &mut farm.dice)
    };
    let ant = forager.id;
    farm.meadow.leave(Walker::Forager, seat, forager.at);
    farm.meadow.enter(Walker::Forager, seat, at);
    forager.at = at;
    farm.steps += 1;
    today.tell(|| Moved { ant, at });

    if let Some(rivals) = farm.meadow.rivals(Walker::Warrior, seat.hill, at) {
        for warrior in rivals {
            ambush(farm, warrior, seat, at, today)?;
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
    } else if let Ground::Open(food) = farm.meadow.ground(at)
        && food.take_one()
    {
        *laden = true;
        today.tell(|| FoodFound { ant, hill: seat.hill, at });
    }
    Ok(())
}

fn step_warrior(farm: &mut Farm, seat: Seat, today: &mut Today<'_, '_>) -> Fate {
    let warrior = &mut farm.hills[seat.hill.index()].warriors[seat.index];
    let at = farm.meadow.wander(warrior.at, &mut farm.dice);
    farm.meadow.leave(Walker::Warrior, seat, warrior.at);
    farm.meadow.enter(Walker::Warrior, seat, at);
    warrior.at = at;
    farm.steps += 1;
    today.tell(|| Moved { ant: warrior.id, at });

    if let Ground::Hill(target) = *farm.meadow.ground(at)
        && target != seat.hill
    {
        raid(farm, seat, target, today)?;
    }
    // Warriors come first, since they stand between him and their foragers.
    if let Some(rivals) = farm.meadow.rivals(Walker::Warrior, seat.hill, at) {
        for rival in rivals {
            duel(farm, seat, rival, at, today)?;
        }
    }
    if let Some(rivals) = farm.meadow.rivals(Walker::Forager, seat.hill, at) {
        for forager in rivals {
            // The forager's death does not end the warrior's step.
            _ = ambush(farm, seat, forager, at, today);
        }
    }
    Ok(())
}
