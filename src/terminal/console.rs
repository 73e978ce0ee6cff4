//! The console: the streams, the keyboard, the environment and the signals.

#![expect(clippy::disallowed_methods, reason = "this is the door to standard input")]

mod completion;
mod editor;
mod keyboard;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

pub(super) use self::keyboard::Keyboard;
#[cfg(unix)]
use self::unix as platform;
#[cfg(windows)]
use self::windows as platform;
use super::cli::PROGRAM;
use super::lines::Lines;
use super::logging;
use super::pager::Pager;
use super::signals::Signals;
use super::sink::Sink;
use crate::Problem;
use tiltyard_session::Voice;

/// All that the program knows of the world outside, so that it can also run inside a test.
pub struct Console {
    /// The program's name as it was typed.
    pub(super) program: String,
    pub(super) input: Lines,
    pub(super) out: Sink,
    pub(super) err: Sink,
    /// Whether a person is typing.
    pub(super) is_at_terminal: bool,
    pub(super) signals: Arc<Signals>,
    /// The line editor and the full screen's keys, once they have been started.
    pub(super) keyboard: Option<Keyboard>,
    pub(super) pager: Pager,
    /// The terminal's mode from before that. It comes back when this is dropped.
    mode: Option<platform::SavedMode>,
    /// `TILTYARD_SAVES`.
    pub(super) saves: Option<PathBuf>,
    /// Lines that were pasted together with an earlier one.
    pub(super) pasted: VecDeque<String>,
    /// The file of `--events`.
    pub(super) events: Option<PathBuf>,
    /// Where events are logged, if `RUST_LOG` is set.
    pub(super) logger: Option<Arc<dyn log::Log>>,
    /// The invalid parts of `RUST_LOG`.
    pub(super) log_warnings: Vec<Problem>,
}

impl Console {
    pub fn system() -> Self {
        let signals = Arc::<Signals>::default();
        platform::survive_file_size_limit();
        let program = std::env::args_os().next();
        let filter = logging::rust_log();
        Self {
            program: program.map_or(PROGRAM.into(), |it| it.display().to_string()),
            is_at_terminal: io::stdin().is_terminal(),
            signals: signals.clone(),
            saves: std::env::var_os("TILTYARD_SAVES")
                .filter(|folder| !folder.is_empty())
                .map(PathBuf::from),
            logger: filter.is_some().then(|| Arc::new(log::logger()) as _),
            log_warnings: filter.as_deref().map(logging::warnings).unwrap_or_default(),
            ..Self::new(Lines::new(platform::stdin(signals)), Sink::Stdout, Sink::Stderr)
        }
    }

    pub(super) fn scripted(input: Vec<u8>, out: Sink, err: Sink, saves: PathBuf) -> Self {
        Self { saves: Some(saves), ..Self::new(Lines::new(io::Cursor::new(input)), out, err) }
    }

    /// A console at which a person seems to be typing `input`. Its output goes to `out`.
    #[cfg(test)]
    pub(crate) fn attended(
        input: impl io::Read + 'static,
        out: std::sync::mpsc::Sender<Vec<u8>>,
        saves: PathBuf,
    ) -> Self {
        let console = Self::new(Lines::new(input), Sink::Memory(out.clone()), Sink::Memory(out));
        Self { saves: Some(saves), is_at_terminal: true, ..console }
    }

    fn new(input: Lines, out: Sink, err: Sink) -> Self {
        Self {
            program: PROGRAM.into(),
            input,
            out,
            err,
            is_at_terminal: false,
            signals: Arc::default(),
            keyboard: None,
            pager: Pager::default(),
            mode: None,
            pasted: VecDeque::new(),
            events: None,
            saves: None,
            logger: None,
            log_warnings: Vec::new(),
        }
    }

    /// From here on a signal is noted for the program to act on, and does not end the process.
    /// The keyboard is started too, if it `is_wanted` and there is a terminal to draw on.
    pub(super) fn take_over(&mut self, is_wanted: bool) {
        if matches!(self.out, Sink::Stdout) {
            let has_keyboard = is_wanted && self.is_at_terminal && self.out.is_terminal();
            self.mode = has_keyboard.then(platform::SavedMode::new);
            self.keyboard = has_keyboard.then(|| Keyboard::start(self.signals.clone()));
            self.pager.switch(has_keyboard);
            platform::catch_signals(&self.signals, self.keyboard.as_ref());
        }
    }

    /// Whether a signal has come that ends the program, or nobody reads its output any more.
    #[inline]
    pub(super) fn must_end(&self, voice: &mut Voice) -> bool {
        !voice.check_heard() || self.signals.must_end()
    }

    /// Returns a value that puts the terminal's mode back when it is dropped, on any thread.
    pub(super) fn mode_guard(&self) -> impl Send + use<> {
        self.mode.clone()
    }

    /// Leaves the terminal as it was found.
    pub(super) fn restore(&mut self) {
        self.pager.switch(false);
        (self.keyboard, self.mode) = (None, None);
    }
}
