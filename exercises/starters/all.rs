//! Each starter compiles with its check and fails it, and the code from before each pattern works.

#![allow(unused, reason = "a starter has what its solution will need")]
#![allow(
    clippy::disallowed_methods,
    clippy::needless_pass_by_value,
    clippy::unused_self,
    reason = "likewise"
)]

mod before;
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

use tiltyard_exercises::{Fault, verdict};

#[test]
fn each_starter_fails_and_says_what_is_to_do() {
    for (name, check) in checks::ALL {
        let Err(Fault(fault)) = verdict(check) else { panic!("{name} passes") };
        assert!(fault.len() > 30 && !fault.contains("panics"), "{name}: {fault}");
    }
}
