//! Signals, hang-ups and the terminal's mode on Unix.

use std::io::{self, IsTerminal, Read};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::termios::{self, OptionalActions, Termios};
use signal_hook::consts::{
    SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU, SIGXFSZ,
};

use super::keyboard::{Keyboard, Waker};
use crate::terminal::background::is_in_background;
use crate::terminal::job::Job;
use crate::terminal::signals::Signals;

/// Past `ulimit -f` a write should fail, as on a full disk, and not kill the game.
pub(super) fn survive_file_size_limit() {
    _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

/// If the handlers cannot be installed, signals keep their usual effect.
pub(super) fn catch_signals(signals: &Arc<Signals>, keyboard: Option<&Keyboard>) {
    let mut job = keyboard.and_then(|keyboard| Job::new(keyboard.editing.clone()));
    let with_keyboard = job.iter().flat_map(|_| [SIGTSTP, SIGCONT, SIGTTIN, SIGTTOU, SIGQUIT]);
    let wanted: Vec<_> = [SIGINT, SIGTERM, SIGHUP]
        .into_iter()
        .chain(with_keyboard)
        .filter(|&signal| !is_ignored(signal))
        .collect();
    let Ok(mut caught) = signal_hook::iterator::Signals::new(&wanted) else { return };
    // The thread below may be about to stop the program, and so not get to see these.
    let is_killed = Arc::default();
    for signal in [SIGTERM, SIGHUP].into_iter().filter(|one| job.is_some() && wanted.contains(one))
    {
        _ = signal_hook::flag::register(signal, Arc::clone(&is_killed));
    }

    let (noted, waker) = (signals.clone(), keyboard.map(Keyboard::waker));
    thread::spawn(move || {
        let mut interrupted_since = Instant::now();
        for signal in &mut caught {
            match (signal, &mut job) {
                (SIGTSTP, Some(job)) => job.stop(),
                (SIGCONT | SIGTTIN | SIGTTOU, _) if noted.must_end() => {}
                (SIGTTIN | SIGTTOU, _) => Job::wait_for_foreground(&is_killed),
                (SIGCONT, Some(job)) => {
                    job.go_on();
                    Job::wait_for_foreground(&is_killed);
                }
                (SIGINT, _) => {
                    noted.interrupt(&mut interrupted_since);
                    waker.iter().for_each(Waker::wake);
                }
                _ => end(signal, &noted, waker.as_ref()),
            }
        }
    });
    if io::stdin().is_terminal() {
        let (noted, waker) = (signals.clone(), keyboard.map(Keyboard::waker));
        thread::spawn(move || {
            wait_for_hang_up();
            // With no keyboard left there is no going on, even under `nohup`.
            match waker {
                Some(waker) => end(SIGHUP, &noted, Some(&waker)),
                None => _ = signal_hook::low_level::raise(SIGHUP),
            }
        });
    }
}

fn end(signal: i32, signals: &Signals, waker: Option<&Waker>) {
    signals.end_by(signal);
    if let Some(waker) = waker {
        waker.wake();
    }
}

/// Whether `signal` was inherited as ignored, as under `nohup`. It must then stay so.
///
/// `sigaction` would tell, but needs `unsafe`.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        None => [SIGINT, SIGTERM, SIGHUP].contains(&signal) && is_survived_by_a_child(signal),
    }
}

/// A child inherits what is ignored, so this asks on a system with no `/proc`.
fn is_survived_by_a_child(signal: i32) -> bool {
    let mut child = std::process::Command::new("/bin/sh");
    child.args(["-c", &format!("kill -{signal} $$")]).output().is_ok_and(|ran| ran.status.success())
}

/// A closed terminal does not always send SIGHUP, and reading keys from one spins for ever.
fn wait_for_hang_up() {
    let stdin = io::stdin();
    loop {
        // Linux reports a hang-up unasked, but macOS only if it is asked for.
        let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
        _ = poll(&mut watched, None);
        if watched[0].revents().contains(PollFlags::HUP) || !stdin.is_terminal() {
            return;
        }
        // Some systems cannot poll a terminal, and return at once.
        thread::sleep(Duration::from_millis(250));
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
#[derive(Clone)]
pub(super) struct SavedMode(Option<Termios>);

impl SavedMode {
    pub fn new() -> Self {
        Self(termios::tcgetattr(io::stdin()).ok())
    }
}

impl Drop for SavedMode {
    fn drop(&mut self) {
        if let Some(mode) = &self.0
            && !is_in_background()
        {
            _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, mode);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_of_asking_find_that_a_usual_signal_is_not_ignored() {
        assert_eq!((is_ignored(SIGTERM), is_survived_by_a_child(SIGTERM)), (false, false));
        // This one does nothing to a child, as an ignored one would not.
        assert!(is_survived_by_a_child(signal_hook::consts::SIGWINCH));
    }
}
