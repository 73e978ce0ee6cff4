//! Runs a lesson's scene by typing its script into a separate session.

use tiltyard_patterns::trace::{Step, StepLog};
use tiltyard_patterns::{Pattern, Problem, text};

use super::modes::latest_calls;
use super::{Session, SharedState, Startup};
use crate::host::{Cue, Input, Wait};

/// Returns the calls of `pattern` that `script` makes, under its captions. `shared` must be new.
///
/// Fails if a line is unexpectedly rejected, because the captions would then be false.
pub fn run_scene(
    script: &[Cue],
    pattern: Pattern,
    shared: SharedState<'_>,
) -> Result<StepLog, Problem> {
    let mut session = Session::open(shared, None, Startup::Menu, None, None);
    let mut log = StepLog::default();
    for Cue { line, caption, calls, is_mistake } in script {
        if !line.is_empty() {
            session.handle_input(Input::Line(line));
        }
        while let Wait::Tick(_) = session.waits_for() {
            session.handle_input(Input::Tick);
        }
        if let Some(cause) = session.output().last_error.take().filter(|_| !is_mistake) {
            let line = text::quoted(line);
            return Err(Problem::new(format!("the scene's line {line} is refused: {cause}")));
        }
        let Some(caption) = caption else { continue };
        log.push(Step::Heading((*caption).into()));
        let mut top_level_calls = 0;
        for (depth, step) in latest_calls(pattern, &mut session.shared).nested() {
            top_level_calls += usize::from(depth == 0 && matches!(step, Step::Call(..)));
            if !matches!(step, Step::Heading(_))
                && calls.contains(&top_level_calls.saturating_sub(1))
            {
                log.push(step.clone());
            }
        }
    }
    Ok(log.without_empty_headings())
}
