//! State: a session does whatever its present [`Mode`] does, and each mode names the next.

use std::path::PathBuf;
use std::rc::Rc;

use tiltyard_patterns::engine::{GameKind, Values};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::trace::Patterns;
use tiltyard_patterns::{Cycles, Traceable};

use super::calls::{Calls, Form};
use super::check::Submission;
use super::desk::Desk;
use super::protocol::{Input, Occurrence, Wait};
use super::story::Story;
use super::vocabulary::Vocabulary;

// ANCHOR: mode
/// One state of a session.
pub(super) trait Mode: Traceable {
    /// Called as the session comes into this mode.
    fn enter(&mut self, _desk: &mut Desk<'_>) -> Transition {
        Transition::Stay
    }

    fn waits_for(&self, desk: &Desk<'_>) -> Wait;

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition;

    /// Called if the player quits in this mode, or in one that it has called.
    fn quit(&mut self, _desk: &mut Desk<'_>) {}

    /// The words that can be completed here.
    fn vocabulary(&self, desk: &Desk<'_>) -> Vocabulary {
        Vocabulary::common(desk.saves.storage())
    }
}
// ANCHOR_END: mode

// ANCHOR: transition
/// Where a mode sends the session. It names modes and does not make them, so none knows another.
pub(super) enum Transition {
    Stay,
    /// Leaves this mode, and any that called it.
    Goto(Place),
    /// Puts this mode aside until the errand returns.
    Call(Errand),
    /// Leaves this mode for the errand, which returns in its place.
    HandOver(Errand),
    Return,
    /// The game has ended, and its prompt with it.
    GameOver,
    /// The player leaves.
    Quit,
    /// There is nothing left to do.
    End,
}
// ANCHOR_END: transition

/// A mode that lasts until the player leaves it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Menu,
    /// The prompt or the full screen, as the player prefers.
    Game,
    Prompt,
    Screen,
}

/// A mode that returns when its work is done.
pub(super) enum Errand {
    Start(Box<NewGame>),
    Run(Cycles),
    Feed(PathBuf),
    /// Feeds the file, and compares what the game says with another program's output.
    Check(PathBuf, Submission),
    Rewind(Cycle),
    Retrace(Inquiry),
    Explain(Occurrence),
    /// Plays the rest of a story whose game has just been started.
    Retell(Box<Story>),
    Step(Rc<Calls>),
}

/// What `calls` or `diagram` asks for.
pub(super) struct Inquiry {
    /// `None` is every pattern.
    pub patterns: Option<Patterns>,
    pub form: Form,
}

/// A game that is about to start.
pub(super) struct NewGame {
    pub kind: GameKind,
    pub values: Values,
    pub occasion: Occasion,
}

/// How a game comes to be started, which decides what is asked first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// With nobody there to ask.
    Batch,
    CommandLine,
    MenuWithFlags,
    Menu,
}
