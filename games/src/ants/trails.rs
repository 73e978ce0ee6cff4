//! The trails rules: patches of food, scent, an economy, guards and war parties.

mod check;
mod council;
mod economy;
mod events;
mod land;
mod minds;
mod war;

use tiltyard_patterns::{Direction, Percent, Position, Problems, Sign};

use super::crowd::Seat;
use super::farm::Farm;
use super::hill::{Hill, Nursery};
use super::ids::HillId;
use super::measures::{Food, Pace, Points};
use super::rule_set::{Founder, Outdoors, RuleSet};
use super::states::{Duty, Foraging, State};
use super::terms::Terms;
use super::today::Today;
use super::wandering;

pub(super) struct Trails;

const TERMS: Terms = Terms {
    first_food: Food(25),
    forager: Some(Foraging::FIRST),
    warrior: Some(Duty::GUARDING),
    do_wounds_last: true,
    are_fights_news: false,
    do_marks_suffice: false,
    legend: &[
        (Sign::Trail(Percent::new(100)), "trail"),
        (Sign::Soldier, "guard"),
        (Sign::Marcher(Direction::Right), "army"),
    ],
};

impl RuleSet for Trails {
    fn terms(&self) -> &'static Terms {
        &TERMS
    }

    fn found_hills(
        &self,
        farm: &mut Farm,
        hills: usize,
        today: &mut Today<'_, '_>,
        found: Founder<'_>,
    ) -> Result<(), Problems> {
        for site in land::sites(&mut farm.meadow, hills, &mut farm.dice) {
            found(farm, site, today)?;
        }
        land::drop_first_patches(farm, today);
        Ok(())
    }

    fn grow_food(&self, farm: &mut Farm, today: &mut Today<'_, '_>) {
        farm.meadow.scents.fade();
        land::drop_due_patches(farm, today);
    }

    fn govern(&self, farm: &mut Farm, today: &mut Today<'_, '_>) {
        for (id, orders) in council::hold(farm, today) {
            war::march(farm, id, orders, today);
            let (last_ant, meadow) = (&mut farm.last_ant, &mut farm.meadow);
            let nursery = &mut Nursery { last_ant, meadow, terms: &TERMS };
            economy::grow(&mut farm.hills[id], orders, farm.settings.max_ants, nursery, today);
        }
    }

    fn wander(&self, farm: &mut Farm, today: &mut Today<'_, '_>) {
        wandering::wander(self, farm, today);
    }

    fn rest(&self, farm: &mut Farm, today: &mut Today<'_, '_>) {
        for index in 0..farm.standing.len() {
            let id = farm.standing[index];
            economy::feed(&mut farm.hills[id], &mut farm.meadow, &mut farm.dice, today);
            war::take_stock(farm, id, today);
        }
    }

    fn has_starved(&self, hill: &Hill) -> bool {
        hill.foragers.is_empty() && hill.food.is_zero()
    }

    fn check(&self, farm: &Farm) -> Result<(), Problems> {
        check::farm(farm)
    }
}

impl Outdoors for Trails {
    #[inline]
    fn forager_pace(&self, farm: &Farm, seat: Seat) -> Pace {
        let state = farm.hills[seat.hill].foragers[seat.index].state;
        state.map_or(Pace::default(), |state| state.pace(Pace::default()))
    }

    #[inline]
    fn warrior_pace(&self, farm: &Farm, seat: Seat) -> Pace {
        let warrior = farm.warrior(seat);
        warrior.state.map_or(warrior.pace(), |state| state.pace(warrior.pace()))
    }

    #[inline]
    fn forager_way(&self, farm: &mut Farm, seat: Seat) -> Position {
        minds::forager(farm, seat).walk()
    }

    #[inline]
    fn warrior_way(&self, farm: &mut Farm, seat: Seat) -> Position {
        minds::warrior(farm, seat).walk()
    }

    #[inline]
    fn forager_stepped(
        &self,
        farm: &mut Farm,
        seat: Seat,
        to: Position,
        today: &mut Today<'_, '_>,
    ) {
        let mut mind = minds::forager(farm, seat);
        mind.reconsider(to, today);
        if mind.has_raised_the_alarm() {
            war::raise_alarm(farm, seat, today);
        }
    }

    #[inline]
    fn warrior_stepped(
        &self,
        farm: &mut Farm,
        seat: Seat,
        to: Position,
        today: &mut Today<'_, '_>,
    ) {
        minds::warrior(farm, seat).reconsider(to, today);
    }

    fn escaped(&self, farm: &mut Farm, prey: Seat, hunter: Seat, today: &mut Today<'_, '_>) {
        if farm.warrior(hunter).state.and_then(Duty::goal).is_some() {
            minds::forager(farm, prey).change_to(Foraging::FLEEING, today);
        }
    }

    fn defender(&self, farm: &mut Farm, hill: HillId) -> Option<Seat> {
        war::defender(&farm.hills[hill], &mut farm.dice)
    }

    fn edge(&self, farm: &Farm, seat: Seat) -> Points {
        war::edge(&farm.hills[seat.hill], seat.index)
    }
}
