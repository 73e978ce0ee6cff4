//! Checks what the trails rules have put in a save.

use tiltyard_patterns::{Problem, Problems};

use super::economy::MEAL;
use crate::ants::farm::Farm;
use crate::ants::hill::Hill;
use crate::ants::scent::Scent;
use crate::ants::states::{Duty, is_at_home};

pub(super) fn farm(farm: &Farm) -> Result<(), Problems> {
    let (mut problems, strongest) = (Problems::new(), farm.meadow.scents.fresh);
    let is_possible =
        |Scent(_, hill, strength)| hill.index() < farm.hills.len() && strength <= strongest;
    problems.require(
        farm.meadow.scents.all().all(is_possible),
        "meadow.scents",
        format_args!("each must be of one of the hills, and last at most {} cycles", strongest.0),
    );
    for (index, one) in farm.hills.iter().enumerate() {
        problems
            .keep(hill(one, farm).map_err(|problem| problem.at(format_args!("hills[{index}]"))));
    }
    problems.finish()
}

fn hill(hill: &Hill, farm: &Farm) -> Result<(), Problem> {
    if hill.affairs.appetite >= MEAL {
        return Err(Problem::new(format!("must be below {MEAL}")).at("affairs.appetite"));
    }
    let target = hill.affairs.campaign.map(|campaign| campaign.target);
    if target.is_some_and(|target| target == hill.id || target.index() >= farm.hills.len()) {
        return Err(Problem::new("must be another of the hills").at("affairs.campaign.target"));
    }
    let wrong =
        |list, index, cause| Err(Problem::new(cause).at(format_args!("{list}[{index}].state")));
    for (index, ant) in hill.foragers.iter().enumerate() {
        match ant.state {
            None => return wrong("foragers", index, "is missing"),
            Some(state) if !state.suits(ant.laden) => {
                return wrong("foragers", index, "does not go with 'laden'");
            }
            Some(_) => {}
        }
    }
    for (index, ant) in hill.warriors.iter().enumerate() {
        let Some(state) = ant.state else { return wrong("warriors", index, "is missing") };
        if state == Duty::GUARDING && !is_at_home(ant.at, hill.site) {
            return wrong("warriors", index, "a guard is within 2 steps of home");
        }
        if state.goal().is_some_and(|goal| goal == hill.site || !farm.meadow.size.contains(goal)) {
            return wrong("warriors", index, "the goal is off the meadow, or is his own hill");
        }
    }
    Ok(())
}
