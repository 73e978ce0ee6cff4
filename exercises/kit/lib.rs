//! The library that the exercises' checks are written with.
//!
//! It has assertions, and a way to play the real games with a student's plugin. It uses no file,
//! thread or clock, so a check behaves the same natively and in the grader's WebAssembly sandbox.

mod check;
mod games;

pub use check::{
    CallLog, CheckError, CheckResult, FallbackBuild, can_build, check_cases, ensure,
    ensure_different_types, ensure_eq, run_check, set_case_listener,
};
pub use games::{AttackEffect, Games, Played, play_war};
pub use tiltyard_patterns::observer::Record;
