//! The classic rules: food appears anywhere, births are free, and ants walk at random.

use tiltyard_patterns::{Position, Problems, Sign};

use super::{FoundHill, MovementRules, RuleConstants, RuleSet, movement};
use crate::ants::events::{Cycle, FoodGrown};
use crate::ants::is_default;
use crate::ants::meadow::{AntHandle, Meadow};
use crate::ants::model::{Farm, Hill};
use crate::ants::rooms::next_caste_to_hatch;
use crate::ants::units::{Food, Pace};

pub(crate) struct Classic;

const CONSTANTS: RuleConstants = RuleConstants {
    initial_food: Food(1),
    forager: None,
    warrior: None,
    wounds_persist: false,
    are_fights_news: true,
    starvation: "no forager left",
    allows_letter_grid: true,
    legend: &[(Sign::Soldier, "warrior")],
};

impl RuleSet for Classic {
    fn constants(&self) -> &'static RuleConstants {
        &CONSTANTS
    }

    fn found_hills(
        &self,
        farm: &mut Farm,
        hills: usize,
        cycle: &mut Cycle<'_, '_>,
        found: FoundHill<'_>,
    ) -> Result<(), Problems> {
        for _ in 0..hills {
            let site = farm.meadow.random_cell(&mut farm.dice, Meadow::is_valid_site);
            found(farm, site, cycle)?;
        }
        Ok(())
    }

    fn grow_food(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
        for _ in 0..farm.settings.food {
            let at = farm.meadow.random_cell(&mut farm.dice, |meadow, at| !meadow.has_hill(at));
            farm.meadow.add_food(at, Food(1));
            cycle.emit(|| FoodGrown { at });
        }
    }

    fn run_hills(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
        for &id in &farm.standing {
            farm.hills[id].add_room(farm.settings.max_ants, cycle);
        }
        let birth_cx = &mut CONSTANTS.birth_context(&mut farm.last_ant, &mut farm.meadow);
        for &id in &farm.standing {
            farm.hills[id].breed(farm.settings.max_ants, birth_cx, cycle, |hill, rooms_in_use| {
                Some((next_caste_to_hatch(&hill.castes, rooms_in_use, |_| true)?, Food(0)))
            });
        }
    }

    fn move_ants(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
        movement::move_ants(self, farm, cycle);
    }

    fn has_starved(&self, hill: &Hill) -> bool {
        hill.foragers.is_empty()
    }

    fn check(&self, farm: &Farm) -> Result<(), Problems> {
        let is_classic = |hill: &Hill| {
            is_default(&hill.trails)
                && hill.foragers.iter().all(|ant| ant.state.is_none())
                && hill.warriors.iter().all(|ant| ant.state.is_none() && ant.wounds.is_zero())
        };
        let mut problems = Problems::new();
        let has_scents = farm.meadow.scents.all().next().is_some();
        let cause = "the classic rules do not allow 'state', 'wounds', 'affairs' or 'scents'";
        problems.require(farm.hills.iter().all(is_classic) && !has_scents, "rules", cause);
        problems.finish()
    }
}

impl MovementRules for Classic {
    fn warrior_pace(&self, farm: &Farm, handle: AntHandle) -> Pace {
        farm.warrior(handle).pace()
    }

    #[inline]
    fn forager_destination(&self, farm: &mut Farm, handle: AntHandle) -> Position {
        let hill = &farm.hills[handle.hill];
        let forager = &hill.foragers[handle.index];
        if forager.laden {
            farm.meadow.step_toward_home(forager.at, hill.site, &mut farm.dice)
        } else {
            farm.meadow.random_neighbour(forager.at, &mut farm.dice)
        }
    }

    fn warrior_destination(&self, farm: &mut Farm, handle: AntHandle) -> Position {
        let at = farm.warrior(handle).at;
        farm.meadow.random_neighbour(at, &mut farm.dice)
    }
}
