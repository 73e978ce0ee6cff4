//! The console: the streams, the environment and the signals. Only this module reaches them.

#![expect(clippy::disallowed_methods, reason = "this is the one door to the terminal")]

mod editor;
mod keyboard;
mod signals;
#[cfg_attr(unix, path = "console/unix.rs")]
#[cfg_attr(not(unix), path = "console/portable.rs")]
mod system;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use anstream::{AutoStream, ColorChoice};

pub(super) use self::keyboard::Keyboard;
pub(super) use self::signals::Signals;
use super::lines::Lines;

/// Where output goes.
#[derive(Debug, Clone)]
pub(super) enum Sink {
    Stdout,
    Stderr,
    Memory(Sender<Vec<u8>>),
}

impl Sink {
    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stderr => io::stderr().is_terminal(),
            Self::Memory(_) => false,
        }
    }

    pub fn has_color(&self, choice: ColorChoice) -> bool {
        let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        choice == ColorChoice::Always
            || (choice == ColorChoice::Auto && self.is_terminal() && !is_declined)
    }

    /// `AutoStream` passes colour codes on, or translates them for an old Windows console.
    pub fn open(&self) -> Box<dyn Write + Send> {
        match self {
            Self::Stdout => Box::new(AutoStream::always(io::stdout())),
            Self::Stderr => Box::new(AutoStream::always(io::stderr())),
            Self::Memory(sender) => Box::new(MemoryWriter(sender.clone())),
        }
    }
}

struct MemoryWriter(Sender<Vec<u8>>);

impl Write for MemoryWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// All that the shell knows of the world outside, so that it can also run inside a test.
pub(crate) struct Console {
    pub(super) input: Lines,
    pub(super) out: Sink,
    pub(super) err: Sink,
    /// Whether a person is typing.
    pub(super) is_at_terminal: bool,
    pub(super) signals: Arc<Signals>,
    /// The line editor and the full screen's keys, once they have been started.
    pub(super) keyboard: Option<Keyboard>,
    /// `TILTYARD_SAVES`.
    pub(super) saves: Option<PathBuf>,
    /// `RUST_LOG`.
    pub(super) log_filter: Option<String>,
}

impl Console {
    pub fn system() -> Self {
        let signals = Arc::<Signals>::default();
        system::survive_file_size_limit();
        Self {
            input: Lines::new(system::stdin(signals.clone())),
            out: Sink::Stdout,
            err: Sink::Stderr,
            is_at_terminal: io::stdin().is_terminal(),
            signals,
            keyboard: None,
            saves: std::env::var_os("TILTYARD_SAVES")
                .filter(|folder| !folder.is_empty())
                .map(PathBuf::from),
            log_filter: std::env::var("RUST_LOG").ok().filter(|filter| !filter.is_empty()),
        }
    }

    pub(super) fn scripted(input: Vec<u8>, out: Sink, err: Sink, saves: PathBuf) -> Self {
        let (input, signals) = (Lines::new(io::Cursor::new(input)), Arc::default());
        Self {
            input,
            out,
            err,
            is_at_terminal: false,
            signals,
            keyboard: None,
            saves: Some(saves),
            log_filter: None,
        }
    }

    /// From here on a signal is noted for the shell to act on, and does not end the process.
    /// The keyboard is started too, if it `is_wanted` and there is a terminal to draw on.
    pub(super) fn take_over(&mut self, is_wanted: bool) {
        if matches!(self.out, Sink::Stdout) {
            let has_keyboard = is_wanted && self.is_at_terminal && self.out.is_terminal();
            self.keyboard = has_keyboard.then(|| Keyboard::start(self.signals.clone()));
            system::catch_signals(&self.signals, self.keyboard.as_ref().map(Keyboard::waker));
        }
    }

    /// Leaves the terminal as it was found.
    pub(super) fn restore(&mut self) {
        self.keyboard = None;
    }
}
