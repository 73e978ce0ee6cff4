//! End-to-end tests of `cargo learn`. They compile many programs, and need the WebAssembly target.

#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod challenges;
mod courses;
mod frozen;
mod grading;
mod machine_faults;
mod sandbox;
mod support;
mod tournament;
mod workbook;
mod wrong_answers;
