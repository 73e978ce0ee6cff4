//! Signals, hang-ups and the terminal's mode on Unix.

use std::io::{self, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::termios::{self, OptionalActions, Termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

use super::keyboard::Waker;
use crate::terminal::signals::Signals;

/// A signal that is repeated after going unheeded this long kills, since the program is stuck.
const PATIENCE: Duration = Duration::from_secs(5);

/// Past `ulimit -f` a write should fail, as on a full disk, and not kill the game.
pub(super) fn survive_file_size_limit() {
    _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

/// If the handlers cannot be installed, signals keep their usual effect.
pub(super) fn catch_signals(signals: &Arc<Signals>, waker: Option<Waker>) {
    let Ok(mut caught) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP]) else {
        return;
    };
    let signals = signals.clone();
    thread::spawn(move || {
        let mut unheeded_since = Instant::now();
        for signal in &mut caught {
            if !signals.has_any() {
                unheeded_since = Instant::now();
            } else if signal != SIGHUP && unheeded_since.elapsed() > PATIENCE {
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
            match signal {
                SIGINT => signals.interrupt.store(true, Relaxed),
                _ => signals.ending.store(signal.try_into().unwrap_or(1), Relaxed),
            }
            if let Some(waker) = &waker {
                waker.wake();
            }
        }
    });
    if io::stdin().is_terminal() {
        thread::spawn(watch_for_hang_up);
    }
}

/// A closed terminal does not always send SIGHUP, and reading keys from one spins for ever.
fn watch_for_hang_up() {
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
    while poll(&mut watched, None) == Err(Errno::INTR) {}
    if watched[0].revents().contains(PollFlags::HUP) {
        _ = signal_hook::low_level::raise(SIGHUP);
    }
}

/// Standard input, which stops waiting when a signal comes.
pub(super) fn stdin(signals: Arc<Signals>) -> impl Read {
    Stdin(signals)
}

struct Stdin(Arc<Signals>);

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (stdin, a_moment) = (io::stdin(), Timespec { tv_sec: 0, tv_nsec: 100_000_000 });
        while !self.0.has_any() {
            match poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&a_moment)) {
                Ok(0) | Err(Errno::INTR) => {}
                _ => return Ok(rustix::io::read(&stdin, buffer)?),
            }
        }
        Err(io::Error::other("interrupted"))
    }
}

/// Puts the terminal's mode back when dropped, even if the line editor is still waiting.
pub(super) struct SavedMode(Option<Termios>);

impl SavedMode {
    pub fn new() -> Self {
        Self(termios::tcgetattr(io::stdin()).ok())
    }
}

impl Drop for SavedMode {
    fn drop(&mut self) {
        if let Some(mode) = &self.0 {
            _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, mode);
        }
    }
}
