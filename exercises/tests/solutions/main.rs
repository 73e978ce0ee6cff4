//! Tests that each solution passes its check.

#![allow(
    dead_code,
    clippy::bool_to_int_with_if,
    clippy::disallowed_methods,
    reason = "solutions use simple code, and may print"
)]

#[macro_use]
#[path = "../course/mod.rs"]
mod macros;

use tiltyard_exercises::CheckResult;

exercises!("solution.rs", crate::assert_passes);

fn assert_passes(check: fn() -> CheckResult) {
    assert_eq!(check(), Ok(()));
}
