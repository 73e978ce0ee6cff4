//! Feeding a file to a game, line by line, and reporting the lines that it rejects.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tiltyard_patterns::engine::Reading;
use tiltyard_patterns::{Problem, Problems, text};

use crate::act::Act;
use crate::check::Check;
use crate::desk::Desk;
use crate::mode::{Mode, Transition};
use crate::protocol::{FromFile, Input, Wait};
use crate::voice::{Status, Voice};

/// Further problems are only counted.
const MOST_MESSAGES: usize = 100;

pub struct Feeding {
    path: Rc<Path>,
    reading: Reading,
    problems: usize,
    /// With one, the status is its verdict, and a rejected line only gets a warning.
    check: Option<Check>,
}

impl Feeding {
    pub fn new(path: PathBuf, is_batch: bool) -> Self {
        let file = path.display().to_string();
        let reading = Reading { file, line: 0, is_batch, messages_left: MOST_MESSAGES };
        Self { path: path.into(), reading, problems: 0, check: None }
    }

    pub fn checking(path: PathBuf, check: Check) -> Self {
        Self { check: Some(check), ..Self::new(path, true) }
    }

    fn tell(&self, problem: Problem, voice: &mut Voice) {
        if self.check.is_some() { voice.warn(&problem) } else { voice.complain(problem) }
    }

    fn reject(&mut self, problems: &Problems, voice: &mut Voice) {
        let Reading { file, line, messages_left, .. } = &self.reading;
        for problem in problems.list().iter().take(*messages_left) {
            self.tell(problem.clone().in_file(format_args!("{file}:{line}")), voice);
        }
        self.problems += problems.list().len();
        self.reading.messages_left = MOST_MESSAGES.saturating_sub(self.problems);
    }

    /// `verdict` is that of a check which has come to one.
    fn conclude(&mut self, verdict: Option<Result<(), Problem>>, desk: &mut Desk<'_>) {
        if let Some(rest @ 1..) = self.problems.checked_sub(MOST_MESSAGES) {
            let rest = format!("{} not shown", text::counted(rest, "more error"));
            self.tell(Problem::new(rest).in_file(&self.reading.file), desk.voice);
        }
        match (self.check.take(), self.problems) {
            (Some(check), _) => check.end(verdict, desk),
            (_, 0) => {}
            _ if self.reading.is_batch => desk.voice.worsen(Status::Failed),
            _ => desk.voice.note_failure(),
        }
    }
}

impl Mode for Feeding {
    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        Wait::File(self.path.clone())
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        let read = match input {
            Input::File(FromFile::Line(text)) => {
                desk.check_encoding(text).map_or_else(FromFile::Skipped, |()| FromFile::Line(text))
            }
            Input::File(read) => read,
            Input::Interrupt => FromFile::Broken(Problem::new("stopped here by Ctrl-C")),
            _ => return Transition::Stay,
        };
        self.reading.line += 1;
        let mut verdict = None;
        match read {
            FromFile::Line(text) => {
                let result = desk.act(Act::Feed(Cow::Borrowed(&self.reading), text.into()));
                if let Err(problems) = &result {
                    self.reject(problems, desk.voice);
                }
                let (reading, rejection) = (&self.reading, result.as_ref().err());
                match self.check.as_mut().map(|it| it.after_line(reading, text, rejection, desk)) {
                    wrong @ Some(Err(_)) => verdict = wrong,
                    _ => return Transition::Stay,
                }
            }
            FromFile::Skipped(problem) => {
                if let Some(check) = &mut self.check {
                    check.note_misunderstood(&self.reading, problem.clone());
                }
                self.reject(&problem.into(), desk.voice);
                return Transition::Stay;
            }
            FromFile::Broken(problem) => self.reject(&problem.into(), desk.voice),
            FromFile::Unopened(problem) => {
                desk.voice.complain(problem);
                self.problems += 1;
            }
            FromFile::End => {
                verdict = self.check.as_ref().map(|it| it.after_file(&self.reading.file, desk));
            }
        }
        self.conclude(verdict, desk);
        Transition::Return
    }

    fn quit(&mut self, desk: &mut Desk<'_>) {
        self.conclude(None, desk);
    }
}
