//! The built-in games: rules only, one plugin each, written against the public API.

#![forbid(clippy::print_stdout, clippy::print_stderr, clippy::disallowed_methods)]

pub mod ants;
pub mod knight;
pub mod warriors;

#[cfg(test)]
mod workbench;
