//! Carries out the orders that send ants to a place, and finds the parties for the reports.

use std::collections::BTreeMap;

use tiltyard_patterns::Position;

use super::events::{Gathering, Recalled, Sent};
use super::{state_machine, war};
use crate::ants::events::Cycle;
use crate::ants::meadow::PATCH_WIDTH;
use crate::ants::meadow::paths::steps;
use crate::ants::model::{Farm, ForagerState, Hill, WarriorState};
use crate::ants::queen::{Move, Orders, Party};
use crate::ants::rules::causes;
use crate::ants::units::HillId;

/// Returns the parties of `hill`, in the order of their goals.
pub(crate) fn of_hill(hill: &Hill) -> impl Iterator<Item = Party> {
    let mut by_goal = BTreeMap::new();
    for warrior in &hill.warriors {
        let Some(goal) = warrior.destination(hill.site) else { continue };
        let party = by_goal.entry(goal).or_insert(Party {
            hill: hill.id,
            goal,
            at: warrior.at,
            warriors: 0,
        });
        party.warriors += 1;
        if steps(warrior.at, goal) < steps(party.at, goal) {
            party.at = warrior.at;
        }
    }
    by_goal.into_values()
}

/// Carries out the orders to send guards, and to redirect and recall parties.
pub(crate) fn make_moves(farm: &mut Farm, id: HillId, orders: &Orders, cycle: &mut Cycle<'_, '_>) {
    if orders.moves.iter().all(Option::is_none) {
        return;
    }
    let home = farm.hills[id].site;
    // An order names a party as the report showed it, even if an earlier order has added to it.
    let mut unmoved: Vec<_> =
        farm.hills[id].warriors.iter().map(|it| it.destination(home)).enumerate().collect();
    for &order in orders.moves.iter().flatten() {
        let from = order.party();
        let (limit, to) = match order {
            Move::Send { guards, to } => (guards, to),
            Move::Redirect { to, .. } => (usize::MAX, to),
            Move::Recall { .. } => (usize::MAX, home),
        };
        if !farm.meadow.size.contains(to) || to == from.unwrap_or(home) {
            continue;
        }
        let chosen = unmoved.extract_if(.., |(_, goal)| *goal == from).take(limit);
        let chosen: Vec<_> = chosen.map(|(index, _)| index).collect();
        if chosen.is_empty() {
            continue;
        }
        let next = start_move(farm, id, chosen.len(), from, to, cycle);
        for index in chosen {
            let warrior = &mut farm.hills[id].warriors[index];
            if let Some(state) = &mut warrior.state {
                state_machine::set_state(warrior.id, state, next, cycle);
            }
        }
    }
}

/// Emits the event for a move of this many `warriors`, and returns their new state.
fn start_move(
    farm: &mut Farm,
    hill: HillId,
    warriors: usize,
    from: Option<Position>,
    to: Position,
    cycle: &mut Cycle<'_, '_>,
) -> WarriorState {
    let abandoned = from.and_then(|from| farm.meadow.hill_at(from));
    farm.hills[hill].trails.campaign.take_if(|campaign| Some(campaign.target) == abandoned);
    causes::placement(&farm.hills[hill], cycle);
    match farm.meadow.hill_at(to) {
        Some(target) if target == hill => {
            cycle.emit(|| Recalled { hill, warriors, from: from.unwrap_or(to) });
            WarriorState::RETURNING
        }
        Some(target) => {
            war::announce_march(farm, hill, target, warriors, cycle);
            WarriorState::marching(to, 0)
        }
        None => {
            let is_held = || farm.hills[hill].posts().contains(&to);
            cycle.emit(|| Sent { hill, warriors, from, to, is_held: is_held() });
            WarriorState::advancing(to)
        }
    }
}

/// Sends the foragers that are at home to the place in `orders`, if there is one.
pub(crate) fn gather(farm: &mut Farm, id: HillId, orders: &Orders, cycle: &mut Cycle<'_, '_>) {
    let hill = &mut farm.hills[id];
    let place = orders.gather.filter(|&at| farm.meadow.size.contains(at) && at != hill.site);
    let before = std::mem::replace(&mut hill.trails.gather, place);
    let Some(at) = place else { return };
    // The centre of a patch shifts as it is eaten, but it is still the same patch.
    if before.is_none_or(|before| steps(before, at) > PATCH_WIDTH) {
        causes::placement(hill, cycle);
        cycle.emit(|| Gathering { hill: id, at });
    }
    for forager in hill.foragers.iter_mut().filter(|forager| forager.at == hill.site) {
        if let Some(state @ ForagerState::Searching(_)) = &mut forager.state {
            state_machine::set_state(forager.id, state, ForagerState::travelling(at), cycle);
        }
    }
}
