//! Performing a lesson's scene: its script is typed into a session of its own.

use tiltyard_patterns::trace::{Step, Tape};

use super::desk::Desk;
use super::machine::Session;
use super::opening::Opening;
use super::protocol::{Input, Wait};
use super::retrace::Retrace;
use super::script::Cue;
use crate::Pattern;

/// The calls of `pattern` that `script` makes at an empty `desk`, under its captions.
pub fn perform(script: &[Cue], pattern: Pattern, desk: Desk<'_>) -> Tape {
    let (mut session, mut tape) = (Session::open(desk, None, Opening::Menu, None), Tape::default());
    for Cue { line, caption, calls } in script {
        if !line.is_empty() {
            session.take(Input::Line(line));
        }
        while let Wait::Tick(_) = session.waits_for() {
            session.take(Input::Tick);
        }
        let Some(caption) = caption else { continue };
        tape.push(Step::Heading((*caption).into()));
        let mut outermost = 0;
        for (depth, step) in latest_calls(pattern, session.desk_mut()).nested() {
            outermost += usize::from(depth == 0 && matches!(step, Step::Call(..)));
            if !matches!(step, Step::Heading(_)) && calls.contains(&outermost.saturating_sub(1)) {
                tape.push(step.clone());
            }
        }
    }
    tape.tidied()
}

fn latest_calls(pattern: Pattern, desk: &mut Desk<'_>) -> Tape {
    let mut retrace = Retrace::new(Some([pattern].into_iter().collect()), desk);
    while retrace.progress().is_some() {
        retrace.advance(desk);
    }
    retrace.finish(desk)
}
