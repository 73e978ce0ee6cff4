//! Lists every check. A check imports its exercise from the crate root, so this file serves the
//! tests of both the starters and the solutions.

use tiltyard_exercises::CheckResult;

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

pub type NamedCheck = (&'static str, fn() -> CheckResult);

pub const ALL: [NamedCheck; 24] = [
    ("plugin1", plugin1::check),
    ("plugin2", plugin2::check),
    ("factory1", factory1::check),
    ("factory2", factory2::check),
    ("builder1", builder1::check),
    ("builder2", builder2::check),
    ("decorator1", decorator1::check),
    ("decorator2", decorator2::check),
    ("composite1", composite1::check),
    ("composite2", composite2::check),
    ("chain1", chain1::check),
    ("chain2", chain2::check),
    ("command1", command1::check),
    ("command2", command2::check),
    ("memento1", memento1::check),
    ("memento2", memento2::check),
    ("observer1", observer1::check),
    ("observer2", observer2::check),
    ("adapter1", adapter1::check),
    ("adapter2", adapter2::check),
    ("strategy1", strategy1::check),
    ("strategy2", strategy2::check),
    ("state1", state1::check),
    ("state2", state2::check),
];
