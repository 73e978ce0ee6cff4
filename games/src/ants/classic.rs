//! The classic rules: food grows anywhere, births are free, and ants walk at random.

use tiltyard_patterns::{Position, Problems, Sign};

use super::caste::next_to_staff;
use super::crowd::Seat;
use super::events::FoodGrown;
use super::farm::Farm;
use super::hill::{Hill, Nursery};
use super::meadow::Meadow;
use super::measures::{Food, Pace};
use super::rule_set::{Founder, Outdoors, RuleSet};
use super::terms::Terms;
use super::today::Today;
use super::wandering;

pub(super) struct Classic;

const TERMS: Terms = Terms {
    first_food: Food(1),
    forager: None,
    warrior: None,
    do_wounds_last: false,
    are_fights_news: true,
    do_marks_suffice: true,
    legend: &[(Sign::Soldier, "warrior")],
};

impl RuleSet for Classic {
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
        (0..hills).try_for_each(|_| {
            let site = farm.meadow.random_cell(&mut farm.dice, Meadow::has_room_at);
            found(farm, site, today)
        })
    }

    fn grow_food(&self, farm: &mut Farm, today: &mut Today<'_, '_>) {
        for _ in 0..farm.settings.food {
            let at = farm.meadow.random_cell(&mut farm.dice, |meadow, at| !meadow.has_hill(at));
            farm.meadow.sow(at, Food(1));
            today.tell(|| FoodGrown { at });
        }
    }

    fn govern(&self, farm: &mut Farm, today: &mut Today<'_, '_>) {
        for &id in &farm.standing {
            farm.hills[id].add_room(farm.settings.max_ants, today);
        }
        let nursery =
            &mut Nursery { last_ant: &mut farm.last_ant, meadow: &mut farm.meadow, terms: &TERMS };
        for &id in &farm.standing {
            farm.hills[id].breed(farm.settings.max_ants, nursery, today, |hill, staffed| {
                Some((next_to_staff(&hill.castes, staffed, |_| true)?, Food(0)))
            });
        }
    }

    fn wander(&self, farm: &mut Farm, today: &mut Today<'_, '_>) {
        wandering::wander(self, farm, today);
    }

    fn has_starved(&self, hill: &Hill) -> bool {
        hill.foragers.is_empty()
    }

    fn check(&self, farm: &Farm) -> Result<(), Problems> {
        let is_plain = |hill: &Hill| {
            hill.affairs.are_none()
                && hill.foragers.iter().all(|ant| ant.state.is_none())
                && hill.warriors.iter().all(|ant| ant.state.is_none() && ant.wounds.are_none())
        };
        let mut problems = Problems::new();
        problems.require(
            farm.hills.iter().all(is_plain) && farm.meadow.scents.all().next().is_none(),
            "rules",
            "the classic rules know no states, wounds, affairs or scents",
        );
        problems.finish()
    }
}

impl Outdoors for Classic {
    #[inline]
    fn warrior_pace(&self, farm: &Farm, seat: Seat) -> Pace {
        farm.warrior(seat).pace()
    }

    #[inline]
    fn forager_way(&self, farm: &mut Farm, seat: Seat) -> Position {
        let hill = &farm.hills[seat.hill];
        let forager = &hill.foragers[seat.index];
        if forager.laden {
            farm.meadow.homeward(forager.at, hill.site, &mut farm.dice)
        } else {
            farm.meadow.wander(forager.at, &mut farm.dice)
        }
    }

    #[inline]
    fn warrior_way(&self, farm: &mut Farm, seat: Seat) -> Position {
        let at = farm.warrior(seat).at;
        farm.meadow.wander(at, &mut farm.dice)
    }
}
