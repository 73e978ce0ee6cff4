//! Feeding a file to a game, line by line, and reporting the lines that it rejects.

use std::path::Path;

use tiltyard_patterns::game::Reading;
use tiltyard_patterns::observer::Wiring;

use super::lines::{self, Line, Lines};
use super::options::is_dash;
use super::session::{Halt, Session, Status};
use super::store::with_home;
use crate::{Problem, Problems, text};

/// Further problems are only counted.
const MOST_MESSAGES: usize = 100;

/// An open file, and how far it has been read.
pub(super) struct Source {
    lines: Lines,
    reading: Reading,
    has_warned: bool,
    problems: usize,
}

impl Session<'_> {
    pub(super) fn open_source(&mut self, path: &Path, is_batch: bool) -> Result<Source, Problem> {
        let (lines, file) = if is_batch && is_dash(path) {
            (
                std::mem::replace(&mut self.console.input, Lines::new(std::io::empty())),
                "<stdin>".into(),
            )
        } else {
            self.options.inputs.push(path.into());
            (Lines::open(path)?, path.display().to_string())
        };
        let reading = Reading { file, line: 0, is_batch, messages_left: MOST_MESSAGES };
        Ok(Source { lines, reading, has_warned: false, problems: 0 })
    }

    /// Feeds a file that was named at a prompt.
    pub(super) fn feed_typed(&mut self, path: &Path) -> Result<(), Halt> {
        match self.open_source(&with_home(path), false) {
            Ok(source) => return self.feed(source),
            Err(problem) => self.complain(&problem.into()),
        }
        self.note_failure();
        Ok(())
    }

    pub(super) fn feed(&mut self, mut source: Source) -> Result<(), Halt> {
        let fed = self.feed_lines(&mut source);
        if let Some(rest @ 1..) = source.problems.checked_sub(MOST_MESSAGES) {
            let rest = format!("{} not shown", text::counted(rest, "more error"));
            self.complain(&Problem::new(rest).in_file(&source.reading.file).into());
        }
        match source.problems {
            0 => {}
            _ if source.reading.is_batch => self.status = Status::Failed,
            _ => self.note_failure(),
        }
        fed
    }

    fn feed_lines(&mut self, source: &mut Source) -> Result<(), Halt> {
        loop {
            if source.lines.may_block() {
                self.bus.flush();
            }
            self.check_up()?;
            source.reading.line += 1;
            let fed = match source.lines.next() {
                _ if self.console.signals.take_interrupt() => {
                    self.reject(source, &Problem::new("stopped here by Ctrl-C").into());
                    return Ok(());
                }
                Ok(None) => return Ok(()),
                Ok(Some(line @ (Line::Text(text) | Line::Legacy(text)))) => {
                    if matches!(line, Line::Legacy(_))
                        && !std::mem::replace(&mut source.has_warned, true)
                    {
                        self.warn(&Problem::new(lines::LEGACY).in_file(&source.reading.file));
                    }
                    let line = source.reading.line(text);
                    self.with_game(|game, cx| game.feed(&line, cx)).unwrap_or(Ok(()))
                }
                Ok(Some(Line::TooLong)) => Err(Problem::new(lines::TOO_LONG).into()),
                Err(error) => {
                    self.check_up()?;
                    self.reject(source, &lines::unreadable(&error).into());
                    return Ok(());
                }
            };
            if let Err(problems) = fed {
                self.reject(source, &problems);
            }
        }
    }

    fn reject(&mut self, source: &mut Source, problems: &Problems) {
        let Reading { file, line, messages_left, .. } = &mut source.reading;
        for problem in problems.list().iter().take(*messages_left) {
            self.complain(&problem.clone().in_file(format_args!("{file}:{line}")).into());
        }
        source.problems += problems.list().len();
        *messages_left = MOST_MESSAGES.saturating_sub(source.problems);
    }
}
