//! Follows the queen through real wars, one of which she begins in a phase that is new to her.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Temperament};
use tiltyard_exercises::{Check, same, sandbox, war};

use crate::state2::{Homework, Phase, Seasonal, sowing};

#[derive(Serialize, Deserialize)]
struct Mourning;

#[typetag::serde(name = "check.mourning")]
impl Phase for Mourning {
    fn name(&self) -> &'static str {
        "mourning"
    }

    fn orders(&self, _: &Report<'_>) -> Orders {
        Orders::breed(9, 1)
    }

    fn next(&self, report: &Report<'_>) -> Option<Box<dyn Phase>> {
        (report.cycle() > 10).then(sowing)
    }
}

/// The phase that she should be in now, and its orders.
fn expected(was: &'static str, report: &Report<'_>) -> (&'static str, Orders) {
    let phase = match was {
        "mourning" if report.cycle() > 10 => "sowing",
        "sowing" if report.foragers() >= 20 => "arming",
        "arming" if report.guards() >= 15 => "marching",
        "marching" if report.warriors() < 5 => "sowing",
        same => same,
    };
    let orders = match phase {
        "mourning" => Orders::breed(9, 1),
        "sowing" => Orders::breed(1, 0),
        "arming" => Orders::breed(1, 2),
        _ => Orders::breed(1, 1).march_if(true, report.nearest()),
    };
    (phase, orders)
}

pub fn check() -> Check {
    same(sowing().name(), "sowing", "She should begin in the phase that is called sowing.")?;
    for (seed, phase) in (1..).zip([sowing(), sowing(), sowing(), Box::new(Mourning)]) {
        let mut queen = Seasonal { phase };
        war(seed, move |report| {
            let (was, orders) = (queen.phase.name(), queen.orders(report));
            let (phase, right) = expected(was, report);
            same(
                queen.phase.name(),
                phase,
                format!("She was {was}, and is now in the wrong phase."),
            )?;
            let fault = if phase == "mourning" {
                "In a phase that is new to her, she gives an old one's orders. She must hand the call to her present state.".into()
            } else {
                format!(
                    "She is {phase}, but these are not the orders that the task gives that phase."
                )
            };
            same(orders.to_string(), right.to_string(), fault).map(|()| orders)
        })?;
    }
    Ok(sandbox(Homework)?.check_queen("seasonal")?)
}
