//! Runs the standard checks for a queen, and then checks her orders in every cycle of real wars.

use std::cmp::Reverse;

use tiltyard::ants::{Orders, Report, Share, Temperament};
use tiltyard_exercises::{CheckResult, Games, ensure_eq, play_war};

use super::answer::{Homework, Opportunist};

fn expected(report: &Report<'_>) -> Orders {
    let mut rivals: Vec<_> = report.rivals().collect();
    rivals.sort_by_key(|rival| Reverse((rival.warriors(), rival.number())));
    let orders = Orders::breed(1, (report.foragers() >= 20).into());
    let Some(weakest) = rivals.pop() else { return orders };
    orders.march_if(report.guards() > 2 * weakest.warriors() + 4, weakest)
}

#[allow(clippy::default_constructed_unit_structs, reason = "a student may add fields")]
pub fn check() -> CheckResult {
    Games::with(Homework)?.check_queen("opportunist")?;
    let shares = ["worker", "forager", "warrior", "nurse"]
        .map(|caste| Opportunist::default().share(caste).map(Share::get));
    ensure_eq(
        shares,
        [Some(2), Some(5), Some(3), None],
        "`share` returns the wrong values. It was called with worker, forager, warrior and nurse.",
    )?;
    for seed in 1..=3 {
        let mut queen = Opportunist::default();
        play_war(seed, move |report| {
            let orders = queen.orders(report);
            let rivals: Vec<_> =
                report.rivals().map(|rival| (rival.number(), rival.warriors())).collect();
            let message = format!(
                "`orders` returns different orders from those that the task describes. The rivals, as (hill number, warriors), are {rivals:?}."
            );
            ensure_eq(orders.to_string(), expected(report).to_string(), message).map(|()| orders)
        })?;
    }
    Ok(())
}
