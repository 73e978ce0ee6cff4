//! The console: the standard streams, the keyboard and the environment variables.

#![expect(clippy::disallowed_methods, reason = "the console owns standard input")]

mod completion;
mod editor;
mod keyboard;
pub mod logging;
pub mod pager;
pub mod progress;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use tiltyard_session::Output;

use self::keyboard::Keyboard;
use self::pager::Pager;
use super::cli::PROGRAM;
use super::files::lines::Lines;
use super::files::sink::Sink;
use super::signals::{Signals, platform};
use crate::Problem;

/// The program's connection to the outside world. A test replaces it with a scripted one.
pub struct Console {
    /// The program's name as it was typed.
    pub program: String,
    pub input: Lines,
    pub out: Sink,
    pub err: Sink,
    /// Whether a person is typing.
    pub is_at_terminal: bool,
    /// Whether a test or a lesson has provided input, which the command must not ignore.
    pub has_script: bool,
    pub signals: Arc<Signals>,
    /// Reads keys for the line editor and the full screen. `None` until `start_listening` starts it.
    pub keyboard: Option<Keyboard>,
    pub pager: Pager,
    /// The terminal's mode from before the keyboard started. Dropping it restores that mode.
    mode: Option<platform::SavedMode>,
    /// `TILTYARD_SAVES`.
    pub saves: Option<PathBuf>,
    /// Pasted lines that have not been used yet.
    pub pasted: VecDeque<String>,
    /// The file of `--events`.
    pub events: Option<PathBuf>,
    /// Where events are logged, if `RUST_LOG` is set.
    pub logger: Option<Arc<dyn log::Log>>,
    /// The invalid parts of `RUST_LOG`.
    pub log_warnings: Vec<Problem>,
}

impl Console {
    /// Creates the console of this process.
    pub fn system() -> Self {
        let signals = Arc::<Signals>::default();
        platform::ignore_file_size_signal();
        let program = std::env::args_os().next();
        let filter = logging::rust_log();
        Self {
            program: program.map_or(PROGRAM.into(), |name| name.display().to_string()),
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

    /// Creates a console that has no input, and sends all its output to `out`.
    pub fn in_memory(out: Sender<Vec<u8>>) -> Self {
        Self::new(Lines::new(io::empty()), Sink::Memory(out.clone()), Sink::Memory(out))
    }

    /// Creates a console that behaves as if a person typed `input`. All output goes to `out`.
    #[cfg(test)]
    pub fn interactive(
        input: impl io::Read + 'static,
        out: Sender<Vec<u8>>,
        saves: PathBuf,
    ) -> Self {
        Self {
            input: Lines::new(input),
            saves: Some(saves),
            is_at_terminal: true,
            ..Self::in_memory(out)
        }
    }

    /// Creates a console that ignores the terminal and the environment.
    pub fn new(input: Lines, out: Sink, err: Sink) -> Self {
        Self {
            program: PROGRAM.into(),
            input,
            out,
            err,
            is_at_terminal: false,
            has_script: false,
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

    /// Installs the signal handlers, so that a signal is recorded and no longer kills the process.
    /// Also starts the keyboard, if it is wanted and both input and output are a terminal.
    pub fn start_listening(&mut self, wants_keyboard: bool) {
        if matches!(self.out, Sink::Stdout) {
            let has_keyboard = wants_keyboard && self.is_at_terminal && self.out.is_terminal();
            self.mode = has_keyboard.then(platform::SavedMode::new);
            self.keyboard = has_keyboard.then(|| Keyboard::start(self.signals.clone()));
            self.pager.set_enabled(has_keyboard);
            platform::catch_signals(&self.signals, self.keyboard.as_ref().map(Keyboard::link));
        }
    }

    /// Returns whether a terminating signal has arrived, or the program's output has been closed.
    pub fn must_end(&self, output: &mut Output) -> bool {
        !output.check_observers() || self.signals.must_end()
    }

    /// Returns a guard that restores the terminal's mode when it is dropped, on any thread.
    pub fn mode_guard(&self) -> impl Send + use<> {
        self.mode.clone()
    }

    pub fn restore(&mut self) {
        self.pager.set_enabled(false);
        (self.keyboard, self.mode) = (None, None);
    }
}
