//! Tests that each starter compiles with its check and fails it, and that its `before` code works.

#![allow(unused, reason = "a starter declares items that only its solution uses")]
#![allow(
    clippy::disallowed_methods,
    clippy::needless_pass_by_value,
    clippy::unused_self,
    reason = "a starter has the signatures of its solution, and may print"
)]

mod before;
#[macro_use]
#[path = "../course/mod.rs"]
mod macros;
#[path = "../../course/queen.rs"]
mod queen;

use tiltyard_exercises::{CheckError, CheckResult};

exercises!("starter.rs", crate::assert_fails_and_says_what_to_do);

fn assert_fails_and_says_what_to_do(check: fn() -> CheckResult) {
    let is_helpful = match std::panic::catch_unwind(check) {
        Ok(result) => result.is_err_and(|CheckError(message)| message.len() > 30),
        Err(panic) => panic.downcast::<&str>().is_ok_and(|todo| todo.contains("implemented: ")),
    };
    assert!(is_helpful);
}
