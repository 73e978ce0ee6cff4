//! Tests that each starter compiles with its check and fails it, and that its `before` code works.

#![allow(unused, reason = "a starter declares items that only its solution uses")]
#![allow(
    clippy::disallowed_methods,
    clippy::needless_pass_by_value,
    clippy::unused_self,
    reason = "a starter has the signatures of its solution, and may print"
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

use tiltyard_exercises::{CheckError, catch_panic};

#[test]
fn each_starter_fails_with_a_message_that_says_what_to_do() {
    for (name, check) in checks::ALL {
        let Err(CheckError(message)) = catch_panic(check) else { panic!("{name} passes") };
        assert!(message.len() > 30 && !message.contains("panics"), "{name}: {message}");
    }
}
