//! The real binary and the public API, as users meet them. One test program links faster than many.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking too")]

mod calls;
mod checking;
mod command_line;
#[cfg(unix)]
mod docs;
mod edited;
mod every_game;
mod examples;
mod experiments;
mod frozen;
mod hostile;
mod identities;
mod idioms;
#[cfg(unix)]
mod jobs;
#[cfg(unix)]
mod keeping;
mod kit;
mod lessons;
mod menus;
mod packaging;
#[cfg(unix)]
mod panics;
#[cfg(all(unix, feature = "tui"))]
mod pictures;
mod promises;
#[cfg(unix)]
mod pty;
#[cfg(all(unix, feature = "tui"))]
mod puzzles;
mod resuming;
mod saves;
#[cfg(unix)]
mod slow;
#[cfg(all(unix, feature = "tui"))]
mod stepper;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod stuck;
mod support;
#[cfg(unix)]
mod terminal;
mod text_files;
mod tournament;
mod trails;
mod transcripts;
mod true_lines;
#[cfg(unix)]
mod typing;
mod xray;
mod yielding;
