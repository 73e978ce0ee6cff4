//! Stopping and continuing on Unix.

#![expect(clippy::disallowed_methods, reason = "this holds the terminal while it changes its mode")]

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use rustix::process::{self, Signal};
use rustix::termios::{self, OptionalActions, Termios};
use signal_hook::consts::SIGSTOP;

use super::{Editing, Redraw};
use crate::terminal::background::is_in_background;
#[cfg(feature = "tui")]
use crate::terminal::full_screen;

/// Signals that are sent together may reach different threads, in either order.
const SIGNALS_APART: Duration = Duration::from_millis(200);

/// Does what Ctrl-Z does when the terminal is not raw. Says whether a shell is there to take over.
pub fn suspend() -> bool {
    has_shell() && process::kill_current_process_group(Signal::TSTP).is_ok()
}

/// A session's first group has no shell above it, so nothing could ever continue it.
fn has_shell() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

pub struct Job {
    usual: Termios,
    editing: Editing,
    /// Whether the coming SIGCONT has been dealt with already.
    has_resumed: bool,
}

impl Job {
    pub fn new(editing: Editing) -> Option<Self> {
        Some(Self { usual: termios::tcgetattr(io::stdin()).ok()?, editing, has_resumed: false })
    }

    /// Answers SIGTSTP, and returns once the program is continued.
    pub fn stop(&mut self) {
        if !has_shell() {
            return;
        }
        // No frame can be drawn while this is held.
        let mut out = io::stdout().lock();
        #[cfg(feature = "tui")]
        if full_screen::is_on() {
            _ = full_screen::hide(&mut out);
        }
        if !is_in_background() {
            _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.usual);
        }
        _ = signal_hook::low_level::raise(SIGSTOP);
        self.has_resumed = !is_in_background();
        if self.has_resumed {
            _ = self.take_terminal(&mut out);
        }
    }

    /// Answers SIGCONT. After a SIGSTOP, the shell has put the terminal in a mode of its own.
    pub fn go_on(&mut self) {
        if !std::mem::take(&mut self.has_resumed) && !is_in_background() {
            _ = self.take_terminal(&mut io::stdout().lock());
        }
    }

    /// Stops a program that is in the background, where it cannot be played.
    ///
    /// `kill` continues a stopped job there, and that one must get to save.
    pub fn wait_for_foreground(is_killed: &AtomicBool) {
        let must_wait = || is_in_background() && !is_killed.load(Relaxed);
        if must_wait() {
            let _no_frames = io::stdout().lock();
            thread::sleep(SIGNALS_APART);
            if must_wait() {
                _ = signal_hook::low_level::raise(SIGSTOP);
            }
        }
    }

    fn take_terminal(&self, out: &mut impl Write) -> io::Result<()> {
        let mut raw = self.usual.clone();
        raw.make_raw();
        #[cfg(feature = "tui")]
        if full_screen::is_on() {
            termios::tcsetattr(io::stdin(), OptionalActions::Now, &raw)?;
            full_screen::show(out)?;
            // The full screen draws everything again after a resize.
            signal_hook::low_level::raise(signal_hook::consts::SIGWINCH)?;
        }
        match self.editing.get() {
            Some(Redraw::Line(line)) => {
                raw.output_modes = self.usual.output_modes;
                termios::tcsetattr(io::stdin(), OptionalActions::Now, &raw)?;
                write!(out, "\r\x1b[K{line}")?;
            }
            Some(Redraw::Prompt(prompt)) => write!(out, "{prompt}")?,
            None => {}
        }
        out.flush()
    }
}
