//! Reads a file for a session that waits for its lines.

use std::path::Path;

use tiltyard_session::{FromFile, Input, LINE_TOO_LONG, Session};

use super::console::Console;
use super::disk::with_home;
use super::lines::{self, Line, Lines};
use super::outputs;
use crate::Problem;

pub(super) struct Feeder {
    lines: Lines,
}

impl Feeder {
    pub fn new(lines: Lines) -> Self {
        Self { lines }
    }

    /// Gives the session the next line of `path`, which is opened unless it is `open` already.
    #[inline]
    pub fn serve(
        open: &mut Option<Self>,
        path: &Path,
        session: &mut Session<'_>,
        console: &Console,
    ) {
        let feeder = match open {
            Some(feeder) => feeder,
            None => match outputs::open_input(&with_home(path), console.events.as_deref()) {
                Ok(lines) => open.insert(Self::new(lines)),
                Err(problem) => return session.take(Input::File(FromFile::Unopened(problem))),
            },
        };
        if feeder.lines.may_block() {
            session.voice().flush();
            if console.must_end(session.voice()) {
                return;
            }
        }
        let input = match feeder.lines.next() {
            _ if console.signals.take_interrupt() => Input::Interrupt,
            Err(_) if console.signals.must_end() => Input::Quit,
            Err(error) => Input::File(FromFile::Broken(lines::unreadable(&error))),
            Ok(None) => Input::File(FromFile::End),
            Ok(Some(Line::TooLong)) => Input::File(FromFile::Skipped(Problem::new(LINE_TOO_LONG))),
            Ok(Some(Line::Text(text))) => Input::File(FromFile::Line(text)),
        };
        let has_more = matches!(input, Input::File(FromFile::Line(_) | FromFile::Skipped(_)));
        session.take(input);
        if !has_more {
            *open = None;
        }
    }
}
