//! Checks the queen as any other, and then her orders in each cycle of real wars.

use std::cmp::Reverse;

use tiltyard::ants::{Orders, Report, Share, Temperament};
use tiltyard_exercises::{Check, same, sandbox, war};

use crate::strategy2::{Homework, Opportunist};

fn expected(report: &Report<'_>) -> Orders {
    let mut rivals: Vec<_> = report.rivals().collect();
    rivals.sort_by_key(|rival| Reverse((rival.warriors(), rival.number())));
    let orders = Orders::breed(1, (report.foragers() >= 20).into());
    rivals.pop().map_or(orders, |it| orders.march_if(report.guards() > 2 * it.warriors() + 4, it))
}

#[allow(clippy::default_constructed_unit_structs, reason = "she may be given fields")]
pub fn check() -> Check {
    sandbox(Homework)?.check_queen("opportunist")?;
    let shares = ["worker", "forager", "warrior", "nurse"]
        .map(|caste| Opportunist::default().share(caste).map(Share::get));
    same(
        shares,
        [Some(2), Some(5), Some(3), None],
        "The hill asks for her shares of worker, forager, warrior and nurse.",
    )?;
    for seed in 1..=3 {
        let mut queen = Opportunist::default();
        war(seed, move |report| {
            let orders = queen.orders(report);
            let rivals: Vec<_> =
                report.rivals().map(|rival| (rival.number(), rival.warriors())).collect();
            let fault = format!(
                "The hill asks its strategy, and gets other orders than the task says. Its rivals and their warriors are {rivals:?}."
            );
            same(orders.to_string(), expected(report).to_string(), fault).map(|()| orders)
        })?;
    }
    Ok(())
}
