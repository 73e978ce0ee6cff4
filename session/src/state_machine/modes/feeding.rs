//! The mode that feeds a file to a game line by line, and reports the lines that are rejected.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tiltyard_patterns::engine::FileProgress;
use tiltyard_patterns::{Problem, Problems, text};

use super::{Mode, Transition};
use crate::check::{Check, Submission};
use crate::history::Action;
use crate::host::{FileInput, Input, Wait};
use crate::output::{ExitStatus, Output};
use crate::state_machine::SharedState;

/// Any further problems are only counted.
const MAX_MESSAGES: usize = 100;

pub struct Feeding {
    path: Rc<Path>,
    reading: FileProgress,
    problem_count: usize,
    /// If present, it decides the exit status, and a rejected line only causes a warning.
    check: Option<Check>,
}

impl Feeding {
    pub fn new(path: PathBuf, is_batch: bool) -> Self {
        let file = path.display().to_string();
        let reading = FileProgress { file, line: 0, is_batch, messages_left: MAX_MESSAGES };
        Self { path: path.into(), reading, problem_count: 0, check: None }
    }

    /// Creates a mode that also compares the game's output with `submission`.
    pub fn with_check(
        path: PathBuf,
        submission: Submission,
        shared: &mut SharedState<'_>,
    ) -> Result<Self, Problem> {
        let check = Check::begin(submission, shared.world.require_active()?, shared.output)?;
        Ok(Self { check: Some(check), ..Self::new(path, true) })
    }

    fn report(&self, problem: Problem, output: &mut Output) {
        if self.check.is_some() { output.warn(&problem) } else { output.error(problem) }
    }

    fn reject(&mut self, problems: &Problems, output: &mut Output) {
        let FileProgress { file, line, messages_left, .. } = &self.reading;
        for problem in problems.list().iter().take(*messages_left) {
            self.report(problem.clone().in_file(format_args!("{file}:{line}")), output);
        }
        self.problem_count += problems.list().len();
        self.reading.messages_left = MAX_MESSAGES.saturating_sub(self.problem_count);
    }

    /// `verdict` is the result of the check, if there is one and it was not interrupted.
    fn finish(&mut self, verdict: Option<Result<(), Problem>>, shared: &mut SharedState<'_>) {
        if let Some(rest @ 1..) = self.problem_count.checked_sub(MAX_MESSAGES) {
            let rest = format!("{} not shown", text::counted(rest, "more error"));
            self.report(Problem::new(rest).in_file(&self.reading.file), shared.output);
        }
        match (self.check.take(), self.problem_count) {
            (Some(check), _) => check.end(verdict, shared.output),
            (_, 0) => {}
            _ if self.reading.is_batch => shared.output.raise_status(ExitStatus::Failed),
            _ => shared.output.fail_if_scripted(),
        }
    }
}

impl Mode for Feeding {
    fn waits_for(&self, _: &SharedState<'_>) -> Wait {
        Wait::File(self.path.clone())
    }

    fn handle_input(&mut self, input: Input<'_>, shared: &mut SharedState<'_>) -> Transition {
        let read = match input {
            Input::File(FileInput::Line(text)) => match shared.check_encoding(text) {
                Ok(()) => FileInput::Line(text),
                Err(problem) => FileInput::Skipped(problem),
            },
            Input::File(read) => read,
            Input::Interrupt => FileInput::ReadFailed(Problem::new("stopped here by Ctrl-C")),
            _ => return Transition::Stay,
        };
        self.reading.line += 1;
        let mut verdict = None;
        match read {
            FileInput::Line(text) => {
                let result =
                    shared.perform(Action::Feed(Cow::Borrowed(&self.reading), text.into()));
                if let Err(problems) = &result {
                    self.reject(problems, shared.output);
                }
                let Some(check) = &mut self.check else { return Transition::Stay };
                match check.after_line(&self.reading, text, result.as_ref().err(), &shared.world) {
                    Ok(()) => return Transition::Stay,
                    Err(difference) => verdict = Some(Err(difference)),
                }
            }
            FileInput::Skipped(problem) => {
                if let Some(check) = &mut self.check {
                    check.record_invalid_line(&self.reading, problem.clone());
                }
                self.reject(&problem.into(), shared.output);
                return Transition::Stay;
            }
            FileInput::ReadFailed(problem) => self.reject(&problem.into(), shared.output),
            FileInput::OpenFailed(problem) => {
                shared.output.error(problem);
                self.problem_count += 1;
            }
            FileInput::End => {
                let check = self.check.as_ref();
                verdict = check.map(|check| check.after_file(&self.reading.file, &shared.world));
            }
        }
        self.finish(verdict, shared);
        Transition::Return
    }

    fn quit(&mut self, shared: &mut SharedState<'_>) {
        self.finish(None, shared);
    }
}
