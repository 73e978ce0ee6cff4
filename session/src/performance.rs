//! Performing a lesson's scene: its script is typed into a session of its own.

use tiltyard_patterns::trace::{Step, Tape};
use tiltyard_patterns::{Pattern, Problem, text};

use super::desk::Desk;
use super::machine::Session;
use super::opening::Opening;
use super::protocol::{Input, Wait};
use super::retrace::Retrace;
use super::script::Cue;

/// The calls of `pattern` that `script` makes at an empty `desk`, under its captions.
///
/// It fails if a line is refused, since the captions would then describe what did not happen.
pub fn perform(script: &[Cue], pattern: Pattern, desk: Desk<'_>) -> Result<Tape, Problem> {
    let mut session = Session::open(desk, None, Opening::Menu, None, None);
    let mut tape = Tape::default();
    for Cue { line, caption, calls, is_mistake } in script {
        if !line.is_empty() {
            session.take(Input::Line(line));
        }
        while let Wait::Tick(_) = session.waits_for() {
            session.take(Input::Tick);
        }
        if let Some(cause) = session.voice().last_error.take().filter(|_| !is_mistake) {
            let line = text::quoted(line);
            return Err(Problem::new(format!("the scene's line {line} is refused: {cause}")));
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
    Ok(tape.tidied())
}

fn latest_calls(pattern: Pattern, desk: &mut Desk<'_>) -> Tape {
    let mut retrace = Retrace::new(Some([pattern].into_iter().collect()), desk);
    while retrace.progress().is_some() {
        retrace.advance(desk);
    }
    retrace.finish(desk)
}
