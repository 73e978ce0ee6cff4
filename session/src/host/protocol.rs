//! The messages between a host and a session: an [`Input`] goes in, and a [`Wait`] comes out.

use std::path::Path;
use std::rc::Rc;

use tiltyard_patterns::Problem;
use tiltyard_patterns::memento::Cycle;

use crate::xray::Calls;

/// An input from the host. The session ignores an input that it is not waiting for.
#[derive(Debug)]
pub enum Input<'a> {
    /// A line that was typed, or that a key is bound to.
    Line(&'a str),
    /// Asks for the next small piece of work, such as one cycle.
    Tick,
    /// The result of reading from the file that the session asked for.
    File(FileInput<'a>),
    /// Rewinds the game in full screen by this many cycles.
    Rewind(Cycle),
    /// Stops a run, a file or a replay, or cancels a question.
    Interrupt,
    /// Leaves the full screen or the stepper.
    Leave,
    /// Ends the session, in any mode.
    Quit,
}

/// The length of the longest line that a host reads.
pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const LINE_TOO_LONG: &str = "the line is longer than the limit of 1 MiB";

#[derive(Debug)]
pub enum FileInput<'a> {
    Line(&'a str),
    /// This line could not be read, but reading can continue.
    Skipped(Problem),
    /// Nothing more can be read.
    ReadFailed(Problem),
    /// The file could not be opened.
    OpenFailed(Problem),
    End,
}

// ANCHOR: wait
/// What a session needs next.
#[derive(Debug, PartialEq, Eq)]
pub enum Wait {
    /// A typed line. The text is the prompt. If it has several lines, the earlier ones are a menu.
    Line(String),
    /// A tick. The progress is `None` for the tick that ends a task.
    Tick(Option<Progress>),
    /// The next line of this file.
    File(Rc<Path>),
    /// Any lines and ticks, while the host draws the game in full screen.
    Screen(ScreenState),
    /// [`Input::Leave`], after the player has stepped through these calls.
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
pub struct ScreenState {
    /// The number of cycles since the game was started or loaded.
    pub cycle: Cycle,
    /// The cycles left in a run that the player typed. The host should send these at full speed.
    pub cycles_left: Option<Cycle>,
    /// The game's question, which the next line answers.
    pub question: Option<String>,
}
