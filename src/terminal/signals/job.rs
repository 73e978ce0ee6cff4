//! Job control on Unix: releases the terminal when the program is stopped, and takes it back when
//! the program is continued.

#![expect(clippy::disallowed_methods, reason = "locks stdout while the terminal's mode changes")]

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use rustix::process::{self, Signal};
use rustix::termios::{self, OptionalActions, Termios};
use signal_hook::consts::SIGSTOP;

use super::{Editing, Redraw};

#[cfg(feature = "tui")]
use super::alternate_screen;

/// How long to wait for a second signal. Signals that are sent together may reach different threads
/// in either order.
const SIGNAL_DELAY: Duration = Duration::from_millis(200);

/// Suspends the program, as Ctrl-Z does. Returns `false` if there is no shell to return to.
pub fn suspend() -> bool {
    has_shell() && process::kill_current_process_group(Signal::TSTP).is_ok()
}

/// Returns whether another job owns the terminal. Reading the terminal or changing its mode would
/// then stop this program.
pub fn is_in_background() -> bool {
    termios::tcgetpgrp(rustix::stdio::stdin()).is_ok_and(|group| group != process::getpgrp())
}

/// Returns whether a shell could continue this program. A session's first group has no shell.
fn has_shell() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

pub struct Job {
    normal_mode: Termios,
    editing: Editing,
    /// Whether the next SIGCONT has already been handled.
    has_resumed: bool,
}

impl Job {
    pub fn new(editing: Editing) -> Option<Self> {
        let normal_mode = termios::tcgetattr(io::stdin()).ok()?;
        Some(Self { normal_mode, editing, has_resumed: false })
    }

    /// Handles SIGTSTP. Returns when the program is continued.
    pub fn stop(&mut self) {
        if !has_shell() {
            return;
        }
        // This lock keeps the other threads from drawing.
        let mut out = io::stdout().lock();
        #[cfg(feature = "tui")]
        if alternate_screen::is_on() {
            _ = alternate_screen::hide(&mut out);
        }
        if !is_in_background() {
            _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.normal_mode);
        }
        _ = signal_hook::low_level::raise(SIGSTOP);
        self.has_resumed = !is_in_background();
        if self.has_resumed {
            _ = self.take_terminal(&mut out);
        }
    }

    /// Handles SIGCONT. The shell changes the terminal's mode while the program is stopped.
    pub fn resume(&mut self) {
        if !std::mem::take(&mut self.has_resumed) && !is_in_background() {
            _ = self.take_terminal(&mut io::stdout().lock());
        }
    }

    /// Stops the program if it is in the background, where it cannot read keys.
    ///
    /// `kill` continues a stopped job in the background. That job must keep running, to save.
    pub fn wait_for_foreground(is_killed: &AtomicBool) {
        let must_wait = || is_in_background() && !is_killed.load(Relaxed);
        if must_wait() {
            let _no_frames = io::stdout().lock();
            thread::sleep(SIGNAL_DELAY);
            if must_wait() {
                _ = signal_hook::low_level::raise(SIGSTOP);
            }
        }
    }

    fn take_terminal(&self, out: &mut impl Write) -> io::Result<()> {
        let mut raw = self.normal_mode.clone();
        raw.make_raw();
        #[cfg(feature = "tui")]
        if alternate_screen::is_on() {
            termios::tcsetattr(io::stdin(), OptionalActions::Now, &raw)?;
            alternate_screen::show(out)?;
            // A resize signal makes the full screen redraw everything.
            signal_hook::low_level::raise(signal_hook::consts::SIGWINCH)?;
        }
        match self.editing.get() {
            Some(Redraw::Line(line)) => {
                raw.output_modes = self.normal_mode.output_modes;
                termios::tcsetattr(io::stdin(), OptionalActions::Now, &raw)?;
                write!(out, "\r\x1b[K{line}")?;
            }
            Some(Redraw::Prompt(prompt)) => write!(out, "{prompt}")?,
            None => {}
        }
        out.flush()
    }
}
