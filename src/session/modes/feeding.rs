//! Feeding a file to a game, line by line, and reporting the lines that it rejects.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tiltyard_patterns::engine::Reading;

use crate::session::act::Act;
use crate::session::desk::Desk;
use crate::session::mode::{Mode, Transition};
use crate::session::protocol::{FromFile, Input, Wait};
use crate::session::voice::{Status, Voice};
use crate::{Problem, Problems, text};

/// Further problems are only counted.
const MOST_MESSAGES: usize = 100;

pub struct Feeding {
    path: Rc<Path>,
    reading: Reading,
    problems: usize,
}

impl Feeding {
    pub fn new(path: PathBuf, is_batch: bool) -> Self {
        let file = path.display().to_string();
        let reading = Reading { file, line: 0, is_batch, messages_left: MOST_MESSAGES };
        Self { path: path.into(), reading, problems: 0 }
    }

    fn reject(&mut self, problems: &Problems, voice: &mut Voice) {
        let Reading { file, line, messages_left, .. } = &mut self.reading;
        for problem in problems.list().iter().take(*messages_left) {
            voice.complain(problem.clone().in_file(format_args!("{file}:{line}")));
        }
        self.problems += problems.list().len();
        *messages_left = MOST_MESSAGES.saturating_sub(self.problems);
    }

    fn conclude(&self, voice: &mut Voice) {
        if let Some(rest @ 1..) = self.problems.checked_sub(MOST_MESSAGES) {
            let rest = format!("{} not shown", text::counted(rest, "more error"));
            voice.complain(Problem::new(rest).in_file(&self.reading.file));
        }
        match self.problems {
            0 => {}
            _ if self.reading.is_batch => voice.worsen(Status::Failed),
            _ => voice.note_failure(),
        }
    }
}

impl Mode for Feeding {
    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        Wait::File(self.path.clone())
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        let read = match input {
            Input::File(read) => read,
            Input::Interrupt => FromFile::Broken(Problem::new("stopped here by Ctrl-C")),
            _ => return Transition::Stay,
        };
        self.reading.line += 1;
        match read {
            FromFile::Line(text) => {
                let result = desk.act(Act::Feed(Cow::Borrowed(&self.reading), text.into()));
                desk.fed.add(text);
                if let Err(problems) = result {
                    self.reject(&problems, desk.voice);
                }
                return Transition::Stay;
            }
            FromFile::Skipped(problem) => {
                self.reject(&problem.into(), desk.voice);
                return Transition::Stay;
            }
            FromFile::Broken(problem) => self.reject(&problem.into(), desk.voice),
            FromFile::Unopened(problem) => {
                desk.voice.complain(problem);
                self.problems += 1;
            }
            FromFile::End => {}
        }
        self.conclude(desk.voice);
        Transition::Return
    }

    fn quit(&mut self, desk: &mut Desk<'_>) {
        self.conclude(desk.voice);
    }
}
