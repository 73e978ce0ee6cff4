//! War: marches, the defence of a hill, the alarm, and the healing of wounds.

use tiltyard_patterns::{Count, Dice};

use super::events::{Alarm, Marched, Repelled};
use super::minds;
use crate::ants::affairs::Campaign;
use crate::ants::crowd::Seat;
use crate::ants::farm::Farm;
use crate::ants::hill::Hill;
use crate::ants::ids::HillId;
use crate::ants::measures::Points;
use crate::ants::orders::Orders;
use crate::ants::states::{Duty, is_at_home};
use crate::ants::today::Today;

/// With this much more health, a warrior wins about four even duels in five.
const HOME_EDGE: Points = Points::new(4);
const CYCLES_TO_HEAL_A_POINT: u64 = 2;
const CYCLES_OF_ALARM: u8 = 40;
const MOST_RANKS: usize = 12;

/// Sends a hill's guards against the hill that its queen has named, two abreast or more.
pub(super) fn march(farm: &mut Farm, id: HillId, orders: Orders, today: &mut Today<'_, '_>) {
    let target = orders.march.filter(|&target| target != id);
    let target = target.and_then(|target| farm.hills.get(target.index()));
    let Some(target) = target.filter(|target| target.stands()) else { return };
    let warriors = farm.hills[id].guards().saturating_sub(orders.home_guard);
    if warriors == 0 {
        return;
    }
    let (against, guards) = (target.warriors.len(), target.guards());
    let (goal, target) = (target.site, target.id);
    let hill = &mut farm.hills[id];
    let campaign = hill.affairs.campaign.filter(|campaign| campaign.target == target);
    let mut sent = campaign.map_or(Count::default(), |campaign| campaign.sent);
    today.tell(|| Marched { hill: id, target, warriors, against, guards, before: sent });
    sent += warriors as u64;
    hill.affairs.campaign = Some(Campaign { target, sent });

    let ranks = warriors.div_ceil(2).min(MOST_RANKS);
    let guards = hill.warriors.iter_mut().filter_map(|warrior| {
        Some((warrior.id, warrior.state.as_mut().filter(|state| **state == Duty::GUARDING)?))
    });
    for ((ant, state), ahead) in guards.take(warriors).zip((0..).take(ranks).cycle()) {
        minds::change(ant, state, Duty::marching(goal, ahead), today);
    }
}

/// One of the warriors near `hill`, at random, so that none has to fight every raider.
pub(super) fn defender(hill: &Hill, dice: &mut Dice) -> Option<Seat> {
    let count = hill.warriors.len();
    let first = dice.below(count.try_into().ok()?) as usize;
    let mut seats = (first..count).chain(0..first);
    seats
        .find(|&index| is_at_home(hill.warriors[index].at, hill.site))
        .map(|index| hill.seat(index))
}

pub(super) fn edge(hill: &Hill, warrior: usize) -> Points {
    if is_at_home(hill.warriors[warrior].at, hill.site) { HOME_EDGE } else { Points::default() }
}

/// A forager has fled all the way home.
pub(super) fn raise_alarm(farm: &mut Farm, forager: Seat, today: &mut Today<'_, '_>) {
    let hill = &mut farm.hills[forager.hill];
    if std::mem::replace(&mut hill.affairs.alarm, CYCLES_OF_ALARM) == 0 {
        today.tell(|| Alarm { hill: hill.id, ant: hill.foragers[forager.index].id });
    }
}

/// Ends a hill's day: the alarm dies down, wounds heal, and a campaign may be over.
pub(super) fn take_stock(farm: &mut Farm, id: HillId, today: &mut Today<'_, '_>) {
    let hill = &mut farm.hills[id];
    hill.affairs.alarm = hill.affairs.alarm.saturating_sub(1);
    if today.cycle.get().is_multiple_of(CYCLES_TO_HEAL_A_POINT) {
        hill.warriors.iter_mut().for_each(|warrior| warrior.wounds.heal_one());
    }
    let Some(Campaign { target, sent }) = hill.affairs.campaign else { return };
    let is_marching = hill.warriors.iter().any(|ant| ant.state.and_then(Duty::goal).is_some());
    let defender = &farm.hills[target];
    if defender.stands() {
        if is_marching {
            return;
        }
        today.tell(|| Repelled { hill: id, target, sent, left: defender.warriors.len() });
    }
    farm.hills[id].affairs.campaign = None;
}
