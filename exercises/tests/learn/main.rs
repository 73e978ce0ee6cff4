//! `cargo learn`, as a learner and a teacher use it. It compiles a great deal, so `cargo slow`
//! runs these.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking too")]

mod grading;
mod support;
mod working;
mod wrong;
