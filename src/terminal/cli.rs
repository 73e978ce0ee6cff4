//! The command line: its grammar, and what it asks for as a typed value. Clap goes no further.

mod grammar;
mod invocation;
mod parse;
mod vary;

pub(super) use grammar::{PROGRAM, RESERVED, completions, own_flags};
pub(super) use invocation::{Command, Experiment, GameCommand, Invocation, Options, Target};
pub(super) use parse::{color_in, parse, parse_color};
pub(super) use vary::{Knob, Vary};
