//! Tests that each solution passes its check.

#![allow(
    dead_code,
    clippy::bool_to_int_with_if,
    clippy::disallowed_methods,
    reason = "solutions use simple code, and may print"
)]

#[path = "../checks/all.rs"]
mod checks;

mod adapter1;
mod adapter2;
mod builder1;
mod builder2;
mod chain1;
mod chain2;
mod command1;
mod command2;
mod composite1;
mod composite2;
mod decorator1;
mod decorator2;
mod factory1;
mod factory2;
mod memento1;
mod memento2;
mod observer1;
mod observer2;
mod plugin1;
mod plugin2;
mod state1;
mod state2;
mod strategy1;
mod strategy2;

use rayon::prelude::*;

#[test]
fn each_solution_passes() {
    checks::ALL.into_par_iter().for_each(|(name, check)| assert_eq!(check(), Ok(()), "{name}"));
}
