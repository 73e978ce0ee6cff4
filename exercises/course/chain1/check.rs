//! Checks `pass_down` with handlers that record their calls, and then the student's handlers.

use tiltyard_exercises::{CallLog, CheckResult, ensure_eq};

use super::answer::{Handler, Moves, SessionWords, pass_down};

/// A handler that handles only the line that equals its name.
struct RecordingHandler(&'static str, CallLog);

impl Handler for RecordingHandler {
    fn handle(&mut self, line: &str) -> Option<String> {
        self.1.record(self.0);
        (line == self.0).then(|| format!("{line} is mine"))
    }
}

pub fn check() -> CheckResult {
    let log = CallLog::default();
    let [mut first, mut second, mut third] =
        ["first", "save", "third"].map(|name| RecordingHandler(name, log.clone()));
    let answer = pass_down(&mut [&mut first, &mut second, &mut third], "save");
    ensure_eq(
        answer.as_deref(),
        Some("save is mine"),
        "`pass_down` must return the answer of a handler in its `chain` argument.",
    )?;
    ensure_eq(
        log.take(),
        ["first", "save"],
        "`pass_down` should call the handlers in order, and stop at the first that returns `Some`. These handlers were called:",
    )?;
    ensure_eq(
        pass_down(&mut [], "quit"),
        None,
        "With an empty chain, `pass_down` should return `None`. It must not handle any line itself.",
    )?;

    ensure_eq(
        SessionWords.handle("U"),
        None,
        "`SessionWords` should return `None` for a move, so that the next handler gets it.",
    )?;
    ensure_eq(
        Moves.handle("quit"),
        None,
        "`Moves` should return `None` for 'quit', so that the next handler gets it.",
    )?;
    let answers = ["save", "quit", "L", "third", "dance"].map(|line| {
        pass_down(&mut [&mut SessionWords, &mut Moves, &mut third], line).unwrap_or("nobody".into())
    });
    let expected = ["Saved.", "Goodbye.", "The knight turns L.", "third is mine", "nobody"];
    ensure_eq(
        answers,
        expected,
        "Your handlers should return the same answers as `before::answer`. The lines were save, quit, L, third and dance.",
    )
}
