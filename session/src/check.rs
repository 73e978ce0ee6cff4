//! `--check`: compares another program's output with the game's output while a file is fed to it.

mod comparison;
mod report;

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use tiltyard_patterns::engine::{Environment, FileGrammar, FileProgress, GameInstance, World};
use tiltyard_patterns::memento::Originator;
use tiltyard_patterns::observer::BusControl;
use tiltyard_patterns::{Level, Problem, Problems, text};

use crate::commands;
use crate::history::Action;
use crate::output::{ExitStatus, Output};

pub use self::comparison::Submission;
use self::comparison::{Comparison, Difference, Listener};
use self::report::Mistake;

/// The name of the [`Listener`] on the bus. No plugin's observer can have this name.
const LISTENER: &str = "--check";

pub(crate) struct Check {
    /// Shared with the [`Listener`], which compares each line as the game emits it.
    comparison: Rc<RefCell<Comparison>>,
    /// The text level to restore afterwards. No text is shown during the check.
    text_level: Option<Level>,
    /// A copy of the game that is one line behind, to show the state before a mistake.
    previous_state: GameInstance,
    accepted_lines: u64,
    rejected_lines: u64,
    /// The first line of the file that could not be read or parsed.
    first_invalid_line: Option<Problem>,
}

impl Check {
    pub fn begin(
        submission: Submission,
        game: &GameInstance,
        output: &mut Output,
    ) -> Result<Self, Problem> {
        let previous_state = game.restore(&game.snapshot(usize::MAX)?)?;
        let comparison = Rc::new(RefCell::new(Comparison::new(submission)));
        let text_level = output.display_options().text;
        output.set_text_level(None);
        output.env.bus.attach(LISTENER, Box::new(Listener(comparison.clone())));
        Ok(Self {
            comparison,
            text_level,
            previous_state,
            accepted_lines: 0,
            rejected_lines: 0,
            first_invalid_line: None,
        })
    }

    /// Records a line that never reached the game, or that the game could not parse.
    pub fn record_invalid_line(&mut self, reading: &FileProgress, problem: Problem) {
        self.rejected_lines += 1;
        let place = format_args!("{}:{}", reading.file, reading.line);
        self.first_invalid_line.get_or_insert_with(|| problem.in_file(place));
    }

    /// Call this after the game was fed `line`. Returns an error at the first difference.
    pub fn after_line(
        &mut self,
        reading: &FileProgress,
        line: &str,
        rejection: Option<&Problems>,
        world: &World,
    ) -> Result<(), Problem> {
        match rejection.and_then(|problems| problems.list().first()) {
            None => self.accepted_lines += u64::from(!line.trim().is_empty()),
            // A file may deliberately test how a program handles a valid command that cannot run.
            Some(_) if commands::parse_file_line(line, world).is_some() => self.rejected_lines += 1,
            Some(problem) => self.record_invalid_line(reading, problem.clone()),
        }
        self.require_no_difference(Some((reading, line)), world)?;
        // Any error has already been reported.
        _ = Action::Feed(Cow::Borrowed(reading), line.into())
            .apply(&mut self.previous_state, &mut Environment::silent());
        Ok(())
    }

    /// Call this after the game was fed the last line of `file`.
    pub fn after_file(&self, file: &str, world: &World) -> Result<(), Problem> {
        self.comparison.borrow_mut().expect(None);
        self.require_no_difference(None, world)?;
        let is_empty = self.comparison.borrow().matched_lines == 0;
        match &self.first_invalid_line {
            Some(cause) if is_empty || self.rejected_lines > self.accepted_lines => {
                Err(self.cannot_check(cause, ""))
            }
            _ if is_empty => {
                Err(Problem::new("it prints nothing, so there is nothing to check").in_file(file))
            }
            _ => Ok(()),
        }
    }

    /// Shows the `verdict`, which is `None` if the check was interrupted.
    pub fn end(self, verdict: Option<Result<(), Problem>>, output: &mut Output) {
        output.env.bus.detach(LISTENER);
        output.set_text_level(self.text_level);
        match verdict {
            Some(Ok(())) => output.say(self.success_message()),
            Some(Err(problem)) => output.fail(ExitStatus::Failed, problem),
            None => output.raise_status(ExitStatus::Failed),
        }
    }

    /// Returns a message that says the output is right, and lists what was not tested.
    fn success_message(&self) -> String {
        let comparison = self.comparison.borrow();
        let (file, matched) = (comparison.file(), text::counted(comparison.matched_lines, "line"));
        let mut lines = vec![format!("{file} is right: {matched}, and no difference.")];
        if self.rejected_lines > 0 {
            let rejected = text::counted(self.rejected_lines, "line");
            lines.push(format!("Commands were rejected on {rejected}, and printed nothing."));
        }
        let grammar = self.previous_state.game.abilities().file_grammar;
        let cases = grammar.map(FileGrammar::cases).unwrap_or_default();
        let mut missed = cases.iter().filter(|case| !comparison.cases.contains(*case)).peekable();
        if missed.peek().is_some() {
            lines.push("The commands never reached these cases, so they are untested:".into());
            lines.extend(missed.map(|case| format!("  {case}")));
        }
        lines.join("\n")
    }

    /// `command` is the line that the game was just fed, or `None` at the end of the file.
    fn require_no_difference(
        &self,
        command: Option<(&FileProgress, &str)>,
        world: &World,
    ) -> Result<(), Problem> {
        let mut comparison = self.comparison.borrow_mut();
        let Some(difference) = comparison.difference.take() else { return Ok(()) };
        let place = format!("{}:{}", comparison.file(), comparison.matched_lines + 1);
        drop(comparison);
        let Difference { expected, found, kind } =
            difference.map_err(|problem| problem.in_file(&place))?;
        if let Some(cause) = &self.first_invalid_line {
            return Err(self.cannot_check(cause, &format!("\n  The outputs differ at {place}.")));
        }
        let mistake = Mistake {
            cause: command,
            expected: expected.as_deref(),
            found: found.as_deref(),
            kind,
            before: self.previous_state.game.figures(),
            after: world.active().map(|active| active.game.figures()).unwrap_or_default(),
        };
        Err(Problem::new(mistake).in_file(place))
    }

    /// If the game misread the input file, its output is not a valid reference for the check.
    fn cannot_check(&self, cause: &Problem, details: &str) -> Problem {
        let (file, reason) = (self.comparison.borrow().file().to_owned(), cause.cause());
        let message = format!("cannot check {file}, because this line is not understood: {reason}");
        Problem::new(message + details).in_file(cause.file().unwrap_or_default())
    }
}
