//! The session: everything between a host (the terminal or the web page) and the games.
//!
//! A [`Session`] never blocks. It handles one [`Input`], and then reports what it needs next as a
//! [`Wait`]. It does not name any game, and it has no terminal, file, thread or clock of its own.
//! The [`host`] module lists what a host must provide.
//!
//! Each module calls only the modules below it in this table.
//!
//! | Module | Contents |
//! |---|---|
//! | `state_machine` | the state machine: its modes, and the chain of handlers for a typed line |
//! | `check` | comparing another program's output with the game's |
//! | [`history`] | recording and replaying a game, links, and recovery after a panic |
//! | [`commands`] | the session's own words, flags, completion, and help |
//! | [`saves`] | saving, loading, autosaves and best scores |
//! | [`output`] | messages and errors, which are emitted as events |
//! | [`lessons`] | finding and rendering lessons |
//! | [`host`] | the interface between a host and a session |
//! | [`xray`] | storing and displaying traced calls |

#![allow(missing_docs, reason = "the crate is internal, so obvious items need no comment")]

mod check;
pub mod commands;
pub mod history;
pub mod host;
pub mod lessons;
pub mod output;
pub mod saves;
mod state_machine;
pub mod xray;

pub use check::Submission;
pub use host::{Cue, FileInput, Input, Preferences, Progress, SaveLocation, ScreenState, Wait};
pub use lessons::Lesson;
pub use output::{ExitStatus, Output};
pub use state_machine::{
    AfterLaunch, HostRequest, Launch, Session, SharedState, Startup, run_scene,
};

#[cfg(test)]
mod tests;
