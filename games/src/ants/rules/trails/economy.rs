//! How a hill spends its food on rooms, births and meals.

use tiltyard_patterns::Dice;

use super::events::{Ate, Starved};
use crate::ants::events::Cycle;
use crate::ants::meadow::{Meadow, OutdoorRole};
use crate::ants::model::{BirthContext, Hill};
use crate::ants::queen::Orders;
use crate::ants::rooms::{Role, next_caste_to_hatch};
use crate::ants::rules::causes::{self, Incident};
use crate::ants::units::{AntId, Food};

/// The number of cycles in which one mouth eats one piece of food.
pub(crate) const CYCLES_PER_MEAL: u8 = 200;
/// By default, a hill keeps enough food for this many cycles.
const DEFAULT_RESERVE_CYCLES: usize = 25;
const ANTS_PER_WORKER: usize = 20;

fn price(role: Role) -> Food {
    Food(if role == Role::Warrior { 3 } else { 1 })
}

/// A warrior eats twice as much as other ants.
fn food_demand(hill: &Hill) -> usize {
    hill.ants() + hill.warriors.len()
}

/// Builds a room if there are more workers than rooms, then breeds while there is enough food.
pub(crate) fn grow(
    hill: &mut Hill,
    orders: Orders,
    max_ants: usize,
    birth_cx: &mut BirthContext<'_>,
    cycle: &mut Cycle<'_, '_>,
) {
    if hill.workers.len() > hill.rooms() {
        hill.add_room(max_ants, cycle);
    }
    hill.breed(max_ants, birth_cx, cycle, |hill, rooms_in_use| {
        let role = next_role(hill, orders)?;
        let caste = next_caste_to_hatch(&hill.castes, rooms_in_use, |caste| caste.role == role)?;
        let usual = food_demand(hill) * DEFAULT_RESERVE_CYCLES / usize::from(CYCLES_PER_MEAL);
        let reserve = orders.reserve.unwrap_or(Food(usual.try_into().unwrap_or(u32::MAX)));
        // Without a forager no more food can arrive, so the reserve may be spent.
        let reserve = if hill.foragers.is_empty() { Food(0) } else { reserve };
        hill.food.pay(price(role), reserve).then_some((caste, price(role)))
    });
}

/// Returns the role of the next ant. Until the hill can afford that ant, it breeds no other.
fn next_role(hill: &Hill, orders: Orders) -> Option<Role> {
    let (foragers, warriors) = (hill.foragers.len() as u64, hill.warriors.len() as u64);
    let warriors_lag =
        warriors * u64::from(orders.foragers) < foragers * u64::from(orders.warriors);
    let needs = [
        (Role::Forager, foragers == 0),
        (Role::Worker, hill.workers.len() <= hill.ants() / ANTS_PER_WORKER),
        (Role::Warrior, warriors_lag),
        (Role::Forager, orders.foragers > 0),
    ];
    let can_breed = |role| hill.castes.iter().any(|caste| caste.role == role);
    needs.into_iter().find(|&(role, is_needed)| is_needed && can_breed(role)).map(|(role, _)| role)
}

/// Eats the meals that are due. For each piece of food that is missing, one ant dies.
pub(crate) fn feed(
    hill: &mut Hill,
    meadow: &mut Meadow,
    dice: &mut Dice,
    cycle: &mut Cycle<'_, '_>,
) {
    let meals = food_demand(hill);
    let appetite = usize::from(hill.trails.appetite) + meals;
    hill.trails.appetite = (appetite % usize::from(CYCLES_PER_MEAL)).try_into().unwrap_or(0);
    for _ in 0..appetite / usize::from(CYCLES_PER_MEAL) {
        if hill.food.take_one() {
            cycle.emit(|| Ate { hill: hill.id });
        } else if let Some((ant, death)) = starve_one(hill, meadow, dice) {
            hill.trails.starved += 1;
            causes::hunger(hill, meals, CYCLES_PER_MEAL, cycle);
            cycle.emit(|| Starved { hill: hill.id, ant, total: hill.trails.starved });
            if let Some(death) = death {
                let total = hill.trails.starved;
                death.remember(hill.id, cycle, || {
                    format!("it starved, which makes {total} deaths from hunger")
                });
            }
        }
    }
}

/// Kills a random ant, and returns its id and what its death means for the hill. It spares the last
/// worker, which is needed for breeding.
fn starve_one(
    hill: &mut Hill,
    meadow: &mut Meadow,
    dice: &mut Dice,
) -> Option<(AntId, Option<Incident>)> {
    let outdoors = hill.foragers.len() + hill.warriors.len();
    let candidates = outdoors + hill.workers.len().saturating_sub(1);
    if candidates == 0 {
        return None;
    }
    let drawn = dice.below(candidates.try_into().ok()?) as usize;
    let (role, index, ant, death) = match drawn.checked_sub(hill.foragers.len()) {
        None => (OutdoorRole::Forager, drawn, hill.foragers[drawn].id, Some(Incident::ForagerDied)),
        Some(index) if drawn < outdoors => {
            let warrior = &hill.warriors[index];
            (OutdoorRole::Warrior, index, warrior.id, Incident::death_of(warrior))
        }
        Some(_) => return Some((hill.remove_worker()?, None)),
    };
    hill.remove_ant(role, index, meadow);
    Some((ant, death))
}
