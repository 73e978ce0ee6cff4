//! What a host and a session say to each other.

use std::path::Path;
use std::rc::Rc;

use tiltyard_patterns::Problem;
use tiltyard_patterns::memento::Cycle;

use super::calls::Calls;
use super::story::Moment;

/// What a host gives a session. One that the session does not wait for is ignored.
#[derive(Debug)]
pub enum Input<'a> {
    /// A line that was typed, or that a key stands for.
    Line(&'a str),
    /// Asks for the next small piece of work, such as one cycle.
    Tick,
    /// What reading the awaited file gave.
    File(FromFile<'a>),
    /// Takes a watched game back that many cycles.
    Rewind(Cycle),
    /// Stops a run, a file or a rewind, or drops a question.
    Interrupt,
    /// Goes from the full screen back to the prompt, or out of the stepper.
    Leave,
    /// Ends the session, whatever it waits for.
    Quit,
}

/// In bytes. No host reads a longer line.
pub const LONGEST_LINE: usize = 1 << 20;
pub const LINE_TOO_LONG: &str = "the line is longer than the limit of 1 MiB";

#[derive(Debug)]
pub enum FromFile<'a> {
    Line(&'a str),
    /// A line could not be read, but the next may be.
    Skipped(Problem),
    /// Nothing more can be read.
    Broken(Problem),
    /// The file could not be opened.
    Unopened(Problem),
    End,
}

/// An event that is to be explained.
pub struct Occurrence {
    /// The end of the line or the cycle in which it came.
    pub moment: Moment,
    /// Its text. Without that, all of the line or cycle is explained.
    pub text: Option<String>,
}

// ANCHOR: wait
/// What a session needs next.
#[derive(Debug, PartialEq, Eq)]
pub enum Wait {
    /// A line. Lines of this prompt before its last are a menu above it.
    Line(String),
    /// A tick. The one that ends a piece of work has no progress.
    Tick(Option<Progress>),
    /// The next line of this file.
    File(Rc<Path>),
    /// Lines and ticks as they come, while the host draws the game in full screen.
    Screen(Watched),
    /// [`Input::Leave`], once the host has let the player step through these calls.
    Stepper(Rc<Calls>),
    /// The session has ended.
    Nothing,
}
// ANCHOR_END: wait

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub cycles: Cycle,
    /// `None` if the end is not known.
    pub total: Option<Cycle>,
}

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Watched {
    /// The cycles since the game was started or loaded.
    pub cycle: Cycle,
    /// The rest of a typed run, which should get its ticks at full speed.
    pub cycles_left: Option<Cycle>,
    /// The game's question, which the next line answers.
    pub question: Option<String>,
}
