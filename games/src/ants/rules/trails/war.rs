//! Marches, the defence of a hill, alarms, and the healing of wounds.

use tiltyard_patterns::{Count, Dice};

use super::events::{Alarm, Marched, Repelled};
use super::state_machine;
use crate::ants::events::Cycle;
use crate::ants::meadow::AntHandle;
use crate::ants::model::{Campaign, Farm, Hill, WarriorState, is_at_home};
use crate::ants::queen::Orders;
use crate::ants::rules::causes;
use crate::ants::units::{HillId, Points};

/// The extra health of a warrior near its own hill. It wins about 80% of otherwise even duels.
const HOME_BONUS: Points = Points::new(4);
const CYCLES_PER_HEALED_POINT: u64 = 2;
const ALARM_CYCLES: u8 = 40;
const MAX_RANKS: usize = 12;

/// Sends a hill's guards to attack the target in `orders`. They leave in ranks of about two, or in
/// wider ranks if the army is large.
pub(crate) fn march(farm: &mut Farm, id: HillId, orders: Orders, cycle: &mut Cycle<'_, '_>) {
    let target = orders.march.filter(|&target| target != id);
    let target = target.and_then(|target| farm.hills.get(target.index()));
    let Some(target) = target.filter(|target| target.is_standing()) else { return };
    let warriors = farm.hills[id].guards().saturating_sub(orders.home_guard);
    if warriors == 0 {
        return;
    }
    causes::march(&farm.hills[id], cycle);
    let goal = target.site;
    announce_march(farm, id, target.id, warriors, cycle);

    let ranks = warriors.div_ceil(2).min(MAX_RANKS);
    let guards = farm.hills[id].warriors.iter_mut().filter(|warrior| warrior.is_guarding());
    for (guard, ahead) in guards.take(warriors).zip((0..).take(ranks).cycle()) {
        if let Some(state) = &mut guard.state {
            state_machine::set_state(guard.id, state, WarriorState::marching(goal, ahead), cycle);
        }
    }
}

/// Emits the event for a march of this many `warriors`, and adds them to the hill's campaign.
pub(crate) fn announce_march(
    farm: &mut Farm,
    id: HillId,
    target: HillId,
    warriors: usize,
    cycle: &mut Cycle<'_, '_>,
) {
    let (against, guards) = (farm.hills[target].warriors.len(), farm.hills[target].guards());
    let hill = &mut farm.hills[id];
    let campaign = hill.trails.campaign.filter(|campaign| campaign.target == target);
    let mut sent = campaign.map_or(Count::default(), |campaign| campaign.sent);
    cycle.emit(|| Marched { hill: id, target, warriors, against, guards, before: sent });
    sent += warriors as u64;
    hill.trails.campaign = Some(Campaign { target, sent });
}

/// Returns a random warrior near `hill`, so that the same one does not fight every raider.
pub(crate) fn defender(hill: &Hill, dice: &mut Dice) -> Option<AntHandle> {
    let count = hill.warriors.len();
    let first = dice.below(count.try_into().ok()?) as usize;
    let mut indices = (first..count).chain(0..first);
    let index = indices.find(|&index| is_at_home(hill.warriors[index].at, hill.site))?;
    Some(hill.handle(index))
}

pub(crate) fn home_bonus(hill: &Hill, warrior: usize) -> Points {
    if is_at_home(hill.warriors[warrior].at, hill.site) { HOME_BONUS } else { Points::default() }
}

/// Starts or extends a hill's alarm. Called when a fleeing forager arrives home.
pub(crate) fn raise_alarm(farm: &mut Farm, forager: AntHandle, cycle: &mut Cycle<'_, '_>) {
    let hill = &mut farm.hills[forager.hill];
    if std::mem::replace(&mut hill.trails.alarm, ALARM_CYCLES) == 0 {
        let ant = hill.foragers[forager.index].id;
        causes::alarm(hill.id, ant, ALARM_CYCLES, cycle);
        cycle.emit(|| Alarm { hill: hill.id, ant });
    }
}

/// Ends a hill's cycle: counts down the alarm, heals wounds, and ends the campaign if it is over.
pub(crate) fn end_cycle(farm: &mut Farm, id: HillId, cycle: &mut Cycle<'_, '_>) {
    let hill = &mut farm.hills[id];
    hill.trails.alarm = hill.trails.alarm.saturating_sub(1);
    if cycle.number.get().is_multiple_of(CYCLES_PER_HEALED_POINT) {
        hill.warriors.iter_mut().for_each(|warrior| warrior.wounds.heal_one());
    }
    let Some(Campaign { target, sent }) = hill.trails.campaign else { return };
    let is_marching = hill.warriors.iter().any(|ant| ant.goal().is_some());
    let defender = &farm.hills[target];
    if defender.is_standing() {
        if is_marching {
            return;
        }
        causes::defence(id, defender, cycle);
        cycle.emit(|| Repelled { hill: id, target, sent, left: defender.warriors.len() });
    }
    farm.hills[id].trails.campaign = None;
}
