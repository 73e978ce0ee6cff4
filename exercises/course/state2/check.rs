//! Follows the queen through real wars. One starts in a phase that the student has not seen.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Temperament};
use tiltyard_exercises::{CheckResult, Games, ensure_different_types, ensure_eq, play_war};

use super::answer::{Homework, Phase, Seasonal, sowing};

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

/// Returns the phase that the queen should be in now, and the orders for that phase.
fn expected(previous: &'static str, report: &Report<'_>) -> (&'static str, Orders) {
    let phase = match previous {
        "mourning" if report.cycle() > 10 => "sowing",
        "sowing" if report.foragers() >= 20 => "arming",
        "arming" if report.guards() >= 15 => "marching",
        "marching" if report.warriors() < 5 => "sowing",
        unchanged => unchanged,
    };
    let orders = match phase {
        "mourning" => Orders::breed(9, 1),
        "sowing" => Orders::breed(1, 0),
        "arming" => Orders::breed(1, 2),
        _ => Orders::breed(1, 1).march_if(true, report.nearest()),
    };
    (phase, orders)
}

pub fn check() -> CheckResult {
    ensure_eq(
        sowing().name(),
        "sowing",
        "`sowing()` should return the phase whose name is \"sowing\".",
    )?;
    for (seed, phase) in (1..).zip([sowing(), sowing(), sowing(), Box::new(Mourning)]) {
        let mut queen = Seasonal { phase };
        let mut phases_seen: Vec<Box<dyn Phase>> = Vec::new();
        play_war(seed, move |report| {
            let (previous, orders) = (queen.phase.name(), queen.orders(report));
            let (phase, expected_orders) = expected(previous, report);
            ensure_eq(
                queen.phase.name(),
                phase,
                format!(
                    "The queen's phase in the last cycle was {previous}, and she is now in the wrong phase."
                ),
            )?;
            if phases_seen.iter().all(|seen| seen.name() != phase) {
                let loaded: Seasonal = serde_json::from_str(&serde_json::to_string(&queen)?)?;
                ensure_eq(loaded.phase.name(), phase, "A save and a load changed her phase.")?;
                phases_seen.push(loaded.phase);
                ensure_different_types(
                    &phases_seen,
                    "Two phases have the same type. Write a `Phase` type for each, so that no method has to test a flag or an enum to know the phase.",
                )?;
            }
            let message = if phase == "mourning" {
                "In a new kind of phase, the queen returns the orders of another phase. She must delegate `orders` to her current phase.".into()
            } else {
                format!("The phase {phase} returns the wrong orders. Compare them with the task.")
            };
            ensure_eq(orders.to_string(), expected_orders.to_string(), message).map(|()| orders)
        })?;
    }
    Games::with(Homework)?.check_queen("seasonal")
}
