//! The command line: its grammar, and what it asks for as a typed value. Clap goes no further.

mod grammar;
mod invocation;
mod parse;

pub(super) use grammar::{RESERVED, completions, own_flags};
pub(super) use invocation::{Command, Experiment, GameCommand, Invocation, Options, Target, Vary};
pub(super) use parse::parse;
