//! Everything costs food: rooms, births and meals.

use tiltyard_patterns::Dice;

use super::events::{Ate, Starved};
use crate::ants::caste::next_to_staff;
use crate::ants::hill::{Hill, Nursery};
use crate::ants::ids::AntId;
use crate::ants::meadow::{Meadow, Walker};
use crate::ants::measures::Food;
use crate::ants::orders::Orders;
use crate::ants::room::Role;
use crate::ants::today::Today;

/// The cycles in which one mouth eats one piece.
pub(super) const MEAL: u8 = 200;
/// The cycles of meals that a hill keeps in store, unless its queen says otherwise.
const USUAL_RESERVE: usize = 25;
const ANTS_A_WORKER: usize = 20;

fn price(role: Role) -> Food {
    Food(if role == Role::Warrior { 3 } else { 1 })
}

/// A warrior eats for two.
fn mouths(hill: &Hill) -> usize {
    hill.ants() + hill.warriors.len()
}

/// Builds for a worker who has no room, and breeds as far as the food goes.
pub(super) fn grow(
    hill: &mut Hill,
    orders: Orders,
    max_ants: usize,
    nursery: &mut Nursery<'_>,
    today: &mut Today<'_, '_>,
) {
    if hill.workers.len() > hill.rooms() {
        hill.add_room(max_ants, today);
    }
    hill.breed(max_ants, nursery, today, |hill, staffed| {
        let role = most_wanted(hill, orders)?;
        let caste = next_to_staff(&hill.castes, staffed, |caste| caste.role == role)?;
        let usual = mouths(hill) * USUAL_RESERVE / usize::from(MEAL);
        let reserve = orders.reserve.unwrap_or(Food(usual.try_into().unwrap_or(u32::MAX)));
        // With no forager, there is nothing to save up for.
        let reserve = if hill.foragers.is_empty() { Food(0) } else { reserve };
        hill.food.pay(price(role), reserve).then_some((caste, price(role)))
    });
}

/// The role of the next birth. The hill waits for that one, and breeds no other meanwhile.
fn most_wanted(hill: &Hill, orders: Orders) -> Option<Role> {
    let (foragers, warriors) = (hill.foragers.len() as u64, hill.warriors.len() as u64);
    let warriors_lag =
        warriors * u64::from(orders.foragers) < foragers * u64::from(orders.warriors);
    let needs = [
        (Role::Forager, foragers == 0),
        (Role::Worker, hill.workers.len() <= hill.ants() / ANTS_A_WORKER),
        (Role::Warrior, warriors_lag),
        (Role::Forager, orders.foragers > 0),
    ];
    let can_breed = |role| hill.castes.iter().any(|caste| caste.role == role);
    needs.into_iter().find(|&(role, is_needed)| is_needed && can_breed(role)).map(|(role, _)| role)
}

/// Serves the meals that have come due. For each that is missing, an ant dies.
pub(super) fn feed(
    hill: &mut Hill,
    meadow: &mut Meadow,
    dice: &mut Dice,
    today: &mut Today<'_, '_>,
) {
    let appetite = usize::from(hill.affairs.appetite) + mouths(hill);
    hill.affairs.appetite = (appetite % usize::from(MEAL)).try_into().unwrap_or(0);
    for _ in 0..appetite / usize::from(MEAL) {
        if hill.food.take_one() {
            today.tell(|| Ate { hill: hill.id });
        } else if let Some(ant) = starve_one(hill, meadow, dice) {
            hill.affairs.starved += 1;
            today.tell(|| Starved { hill: hill.id, ant, in_all: hill.affairs.starved });
        }
    }
}

/// Any ant may be the one, but for the last worker, without whom the hill could never breed.
fn starve_one(hill: &mut Hill, meadow: &mut Meadow, dice: &mut Dice) -> Option<AntId> {
    let outdoors = hill.foragers.len() + hill.warriors.len();
    let mortals = outdoors + hill.workers.len().saturating_sub(1);
    let drawn = dice.below(mortals.try_into().ok().filter(|&mortals| mortals > 0)?) as usize;
    let (role, index, ant) = match drawn.checked_sub(hill.foragers.len()) {
        None => (Walker::Forager, drawn, hill.foragers[drawn].id),
        Some(index) if drawn < outdoors => (Walker::Warrior, index, hill.warriors[index].id),
        Some(_) => return hill.lose_worker(),
    };
    hill.lose(role, index, meadow);
    Some(ant)
}
