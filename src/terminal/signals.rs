//! Signals, and the terminal state that has to be restored when one arrives.
//!
//! Ctrl-C and terminating signals set flags in [`Signals`], which the main loop checks.

#[cfg(feature = "tui")]
pub mod alternate_screen;
#[cfg(unix)]
mod job;
#[cfg(unix)]
pub mod unix;
#[cfg(windows)]
pub mod windows;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;

#[cfg(unix)]
pub use self::unix as platform;
#[cfg(windows)]
pub use self::windows as platform;

/// A program that has not reacted to a signal within this time is considered stuck.
pub const GRACE_PERIOD: Duration = Duration::from_secs(2);

/// After a terminating signal, the process exits within this time, even if saving is stuck.
const DEADLINE: Duration = Duration::from_secs(15);

/// The signals that have arrived.
#[derive(Debug, Default)]
pub struct Signals {
    /// Set by Ctrl-C, which stops the current run.
    interrupt: AtomicBool,
    /// The number of the terminating signal, or 0.
    ending: AtomicU8,
}

impl Signals {
    /// Returns whether Ctrl-C has been pressed since the last call.
    pub fn take_interrupt(&self) -> bool {
        self.interrupt.load(Relaxed) && self.interrupt.swap(false, Relaxed)
    }

    pub fn must_end(&self) -> bool {
        self.ending.load(Relaxed) != 0
    }

    pub fn has_any(&self) -> bool {
        self.interrupt.load(Relaxed) || self.must_end()
    }

    /// Records Ctrl-C. If the previous one, pressed at `since`, is still unhandled after the grace
    /// period, the program terminates.
    pub fn interrupt(&self, since: &mut Instant) {
        if !self.interrupt.swap(true, Relaxed) {
            *since = Instant::now();
        } else if since.elapsed() > GRACE_PERIOD {
            self.request_exit(SIGINT);
        }
    }

    /// Turns a pending Ctrl-C into a request to terminate.
    pub fn end_if_interrupted(&self) {
        if self.take_interrupt() && !self.must_end() {
            self.request_exit(SIGINT);
        }
    }

    /// Asks the program to save and exit.
    pub fn request_exit(&self, signal: i32) {
        if self.ending.swap(signal.try_into().unwrap_or(1), Relaxed) == 0 {
            thread::spawn(move || {
                thread::sleep(DEADLINE);
                signal_hook::low_level::exit(128 + signal);
            });
        }
    }

    /// Ends the process at once, without waiting for any other thread.
    pub fn exit(&self) -> ! {
        signal_hook::low_level::exit(self.exit_status().unwrap_or(1).into())
    }

    /// Returns the exit status for the terminating signal, if there was one.
    ///
    /// After SIGINT this does not return, because a shell stops a loop only if the program dies
    /// from that signal.
    pub fn exit_status(&self) -> Option<u8> {
        let signal = self.ending.load(Relaxed);
        if i32::from(signal) == SIGINT {
            _ = signal_hook::low_level::emulate_default_handler(SIGINT);
        }
        self.must_end().then(|| signal.saturating_add(128))
    }
}

/// What the signal handlers need from the keyboard thread.
#[derive(Clone)]
pub struct KeyboardLink {
    /// Interrupts the wait for a key.
    pub wake: Arc<dyn Fn() + Send + Sync>,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only job control redraws the line"))]
    pub editing: Editing,
}

/// The text that redraws the line editor when the program is continued after Ctrl-Z.
#[derive(Clone)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only job control redraws the line"))]
pub enum Redraw {
    /// The editor has the terminal in raw mode.
    Line(String),
    /// The terminal does not support editing, so the editor has written only its prompt.
    Prompt(String),
}

/// Shared with the line editor. It contains a [`Redraw`] while the editor waits for a line.
#[derive(Default, Clone)]
pub struct Editing(Arc<Mutex<Option<Redraw>>>);

impl Editing {
    pub fn set(&self, line: Option<Redraw>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = line;
    }

    #[cfg(unix)]
    fn get(&self) -> Option<Redraw> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
