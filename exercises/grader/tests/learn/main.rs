//! End-to-end tests of `cargo learn`. They compile many programs, so they are ignored by default.
//! `cargo slow` runs them.

#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod grading;
mod support;
mod workbook;
mod wrong_answers;
