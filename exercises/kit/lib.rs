//! The library that the checks in `checks/` are written with.
//!
//! It has assertions, a way to play the real games with a student's plugin, and the `main`
//! function of the program that runs one check.

mod check;
mod games;
mod probes;

pub use check::{
    CHECK_FLAG, CheckError, CheckResult, PASSED, catch_panic, ensure, ensure_eq, run_check,
    run_check_or_play,
};
pub use games::{AttackEffect, play, play_war, sandbox, try_attack};
pub use probes::{CallLog, FallbackBuild, can_build};
