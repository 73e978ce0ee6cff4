//! The trails rules: patches of food, scent trails, births that cost food, guards and armies.

mod economy;
mod events;
mod land;
pub(crate) mod parties;
mod queen_orders;
mod state_machine;
mod war;

use tiltyard_patterns::{Direction, Percent, Position, Problem, Problems, Sign};

use self::economy::CYCLES_PER_MEAL;
use super::{FoundHill, MovementRules, RuleConstants, RuleSet, movement};
use crate::ants::events::Cycle;
use crate::ants::meadow::{AntHandle, Scent};
use crate::ants::model::{Farm, ForagerState, Hill, State, WarriorState, is_at_home};
use crate::ants::units::{Food, HillId, Pace, Points};

pub(crate) struct Trails;

const CONSTANTS: RuleConstants = RuleConstants {
    initial_food: Food(25),
    forager: Some(ForagerState::INITIAL),
    warrior: Some(WarriorState::GUARDING),
    wounds_persist: true,
    are_fights_news: false,
    starvation: "no food and no forager left",
    allows_letter_grid: false,
    legend: &[
        (Sign::Trail(Percent::new(100)), "trail"),
        (Sign::Soldier, "guard"),
        (Sign::Marcher(Direction::Right), "army"),
    ],
};

impl RuleSet for Trails {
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
        for site in land::sites(&mut farm.meadow, hills, &mut farm.dice) {
            found(farm, site, cycle)?;
        }
        land::drop_first_patches(farm, cycle);
        Ok(())
    }

    fn grow_food(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
        farm.meadow.scents.fade();
        land::drop_due_patches(farm, cycle);
    }

    fn run_hills(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
        for (id, orders) in queen_orders::collect_orders(farm, cycle) {
            parties::make_moves(farm, id, &orders, cycle);
            war::march(farm, id, orders, cycle);
            let birth_cx = &mut CONSTANTS.birth_context(&mut farm.last_ant, &mut farm.meadow);
            economy::grow(&mut farm.hills[id], orders, farm.settings.max_ants, birth_cx, cycle);
            parties::gather(farm, id, &orders, cycle);
        }
    }

    fn move_ants(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
        movement::move_ants(self, farm, cycle);
    }

    fn end_cycle(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
        for index in 0..farm.standing.len() {
            let id = farm.standing[index];
            economy::feed(&mut farm.hills[id], &mut farm.meadow, &mut farm.dice, cycle);
            war::end_cycle(farm, id, cycle);
        }
    }

    fn has_starved(&self, hill: &Hill) -> bool {
        hill.foragers.is_empty() && hill.food.is_zero()
    }

    fn check(&self, farm: &Farm) -> Result<(), Problems> {
        check_farm(farm)
    }
}

impl MovementRules for Trails {
    fn forager_pace(&self, farm: &Farm, handle: AntHandle) -> Pace {
        let state = farm.hills[handle.hill].foragers[handle.index].state;
        state.map_or(Pace::default(), |state| state.pace(Pace::default()))
    }

    fn warrior_pace(&self, farm: &Farm, handle: AntHandle) -> Pace {
        let warrior = farm.warrior(handle);
        warrior.state.map_or(warrior.pace(), |state| state.pace(warrior.pace()))
    }

    #[inline]
    fn forager_destination(&self, farm: &mut Farm, handle: AntHandle) -> Position {
        state_machine::forager(farm, handle).walk()
    }

    fn warrior_destination(&self, farm: &mut Farm, handle: AntHandle) -> Position {
        state_machine::warrior(farm, handle).walk()
    }

    fn forager_stepped(&self, farm: &mut Farm, handle: AntHandle, cycle: &mut Cycle<'_, '_>) {
        let mut machine = state_machine::forager(farm, handle);
        machine.after_step(cycle);
        if machine.has_raised_the_alarm() {
            war::raise_alarm(farm, handle, cycle);
        }
    }

    fn warrior_stepped(&self, farm: &mut Farm, handle: AntHandle, cycle: &mut Cycle<'_, '_>) {
        state_machine::warrior(farm, handle).after_step(cycle);
    }

    fn escaped(
        &self,
        farm: &mut Farm,
        prey: AntHandle,
        hunter: AntHandle,
        cycle: &mut Cycle<'_, '_>,
    ) {
        if farm.warrior(hunter).goal().is_some() {
            state_machine::forager(farm, prey).change_to(ForagerState::FLEEING, cycle);
        }
    }

    fn defender(&self, farm: &mut Farm, hill: HillId) -> Option<AntHandle> {
        war::defender(&farm.hills[hill], &mut farm.dice)
    }

    fn home_bonus(&self, farm: &Farm, handle: AntHandle) -> Points {
        war::home_bonus(&farm.hills[handle.hill], handle.index)
    }
}

/// Checks the parts of a loaded farm that only the trails rules use.
fn check_farm(farm: &Farm) -> Result<(), Problems> {
    let (mut problems, strongest) = (Problems::new(), farm.meadow.scents.fresh);
    let is_possible =
        |Scent(_, hill, strength)| hill.index() < farm.hills.len() && strength <= strongest;
    let cause = format!("each must belong to a hill, and last at most {} cycles", strongest.0);
    problems.require(farm.meadow.scents.all().all(is_possible), "meadow.scents", cause);
    for (index, hill) in farm.hills.iter().enumerate() {
        if let Err(problem) = check_hill(hill, farm) {
            problems.push(problem.at(format_args!("hills[{index}]")));
        }
    }
    problems.finish()
}

fn check_hill(hill: &Hill, farm: &Farm) -> Result<(), Problem> {
    if hill.trails.appetite >= CYCLES_PER_MEAL {
        return Err(Problem::new(format!("must be below {CYCLES_PER_MEAL}")).at("affairs.appetite"));
    }
    let target = hill.trails.campaign.map(|campaign| campaign.target);
    if target.is_some_and(|target| target == hill.id || target.index() >= farm.hills.len()) {
        return Err(Problem::new("must be another of the hills").at("affairs.campaign.target"));
    }
    let is_outside = |place: Position| !farm.meadow.size.contains(place);
    if hill.trails.gather.is_some_and(is_outside) {
        return Err(Problem::new("off the meadow").at("affairs.gather"));
    }
    let wrong =
        |list, index, cause| Err(Problem::new(cause).at(format_args!("{list}[{index}].state")));
    for (index, ant) in hill.foragers.iter().enumerate() {
        match ant.state {
            None => return wrong("foragers", index, "is missing"),
            Some(state) if !state.is_consistent_with(ant.laden) => {
                return wrong("foragers", index, "does not match 'laden'");
            }
            Some(ForagerState::Travelling(state)) if is_outside(state.goal) => {
                return wrong("foragers", index, "the goal is off the meadow");
            }
            Some(_) => {}
        }
    }
    for (index, ant) in hill.warriors.iter().enumerate() {
        let Some(state) = ant.state else { return wrong("warriors", index, "is missing") };
        if state == WarriorState::GUARDING && !is_at_home(ant.at, hill.site) {
            return wrong("warriors", index, "a guard must be within 2 steps of home");
        }
        if state.goal().or(state.post()).is_some_and(|goal| goal == hill.site || is_outside(goal)) {
            return wrong("warriors", index, "the goal is off the meadow, or is its own hill");
        }
    }
    Ok(())
}
