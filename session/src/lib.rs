//! The session: all that happens between a host and the games. It names no game, and it never
//! waits: it takes one [`Input`] and says what it [`Wait`]s for next.
//!
//! It has no terminal, file, thread or clock of its own. [`host`] lists what it borrows.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "only Tiltyard's own hosts use this crate, so obvious items need no comment"
)]

mod act;
mod autosave;
pub mod calls;
mod chain;
mod check;
mod desk;
mod double;
pub mod events;
pub mod figures;
pub mod flags;
mod handlers;
pub mod host;
mod identity;
mod journal;
mod lesson;
pub mod lessons;
pub mod link;
pub mod listings;
mod machine;
mod mementos;
mod mode;
mod modes;
pub mod offers;
mod opening;
mod past;
mod performance;
mod preferences;
mod protocol;
mod records;
pub mod recovery;
mod request;
mod retrace;
mod route;
pub mod saves;
mod script;
mod slot;
mod story;
mod timelines;
mod transitions;
mod vocabulary;
mod voice;
mod words;

pub use check::Submission;
pub use desk::Desk;
pub use identity::Identity;
pub use lesson::Lesson;
pub use machine::Session;
pub use opening::{Afterwards, Launch, Opening};
pub use performance::perform;
pub use preferences::Preferences;
pub use protocol::{
    FromFile, Input, LINE_TOO_LONG, LONGEST_LINE, Occurrence, Progress, Wait, Watched,
};
pub use request::Request;
pub use script::Cue;
pub use slot::{Slot, kept_name};
pub use story::Moment;
pub use vocabulary::{PathStyle, Vocabulary};
pub use voice::{Status, Voice};
pub use words::{MENU_WORDS, PROMPT_WORDS, parse_xray, reserve_names};

#[cfg(test)]
mod tests;
