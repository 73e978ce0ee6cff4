//! Signal handlers, hang-up detection and the terminal's mode on Unix.

#![expect(clippy::disallowed_methods, reason = "signals interrupt reads of standard input")]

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

use super::job::{Job, is_in_background};
use super::{KeyboardLink, Signals};

pub use super::job::suspend;

/// Makes a write beyond `ulimit -f` fail as it would on a full disk, and not kill the process.
pub fn ignore_file_size_signal() {
    _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

/// Starts a thread that handles signals. If that fails, signals keep their default effect.
pub fn catch_signals(signals: &Arc<Signals>, keyboard: Option<KeyboardLink>) {
    let mut job = keyboard.as_ref().and_then(|keyboard| Job::new(keyboard.editing.clone()));
    let with_keyboard = job.iter().flat_map(|_| [SIGTSTP, SIGCONT, SIGTTIN, SIGTTOU, SIGQUIT]);
    let all = [SIGINT, SIGTERM, SIGHUP].into_iter().chain(with_keyboard);
    let wanted: Vec<_> = all.filter(|&signal| !is_ignored(signal)).collect();
    let Ok(mut caught) = signal_hook::iterator::Signals::new(&wanted) else { return };
    // The thread below may be busy stopping the process, and would then see these too late.
    let is_killed = Arc::default();
    let is_caught = |signal: &i32| job.is_some() && wanted.contains(signal);
    for signal in [SIGTERM, SIGHUP].into_iter().filter(is_caught) {
        _ = signal_hook::flag::register(signal, Arc::clone(&is_killed));
    }

    let (received, link) = (signals.clone(), keyboard.clone());
    thread::spawn(move || {
        let mut interrupted_since = Instant::now();
        for signal in &mut caught {
            match (signal, &mut job) {
                (SIGTSTP, Some(job)) => job.stop(),
                (SIGCONT | SIGTTIN | SIGTTOU, _) if received.must_end() => {}
                (SIGTTIN | SIGTTOU, _) => Job::wait_for_foreground(&is_killed),
                (SIGCONT, Some(job)) => {
                    job.resume();
                    Job::wait_for_foreground(&is_killed);
                }
                (SIGINT, _) => {
                    received.interrupt(&mut interrupted_since);
                    if let Some(keyboard) = &link {
                        (keyboard.wake)();
                    }
                }
                _ => terminate(signal, &received, link.as_ref()),
            }
        }
    });
    if io::stdin().is_terminal() {
        let received = signals.clone();
        thread::spawn(move || {
            wait_for_hang_up();
            // An interactive program cannot continue without its keyboard, even under `nohup`.
            match keyboard {
                Some(link) => terminate(SIGHUP, &received, Some(&link)),
                None => _ = signal_hook::low_level::raise(SIGHUP),
            }
        });
    }
}

fn terminate(signal: i32, signals: &Signals, keyboard: Option<&KeyboardLink>) {
    signals.request_exit(signal);
    if let Some(keyboard) = keyboard {
        (keyboard.wake)();
    }
}

/// Returns whether `signal` was inherited as ignored, as under `nohup`. It must then stay ignored.
///
/// `sigaction` would answer this directly, but it needs `unsafe`.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        None => [SIGINT, SIGTERM, SIGHUP].contains(&signal) && child_survives(signal),
    }
}

/// Returns whether a child process survives `signal`. A child inherits the ignored signals, so this
/// works on systems without `/proc`.
fn child_survives(signal: i32) -> bool {
    let mut child = std::process::Command::new("/bin/sh");
    child.args(["-c", &format!("kill -{signal} $$")]);
    child.output().is_ok_and(|output| output.status.success())
}

/// Blocks until the terminal closes. A closed terminal does not always send SIGHUP, and reading
/// keys from it would loop forever.
fn wait_for_hang_up() {
    let stdin = io::stdin();
    loop {
        // Linux always reports a hang-up, but macOS does so only on request.
        let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
        _ = poll(&mut watched, None);
        if watched[0].revents().contains(PollFlags::HUP) || !stdin.is_terminal() {
            return;
        }
        // Some systems cannot poll a terminal, and return at once.
        thread::sleep(Duration::from_millis(250));
    }
}

/// Returns a reader for standard input that stops waiting when a signal arrives.
pub fn stdin(signals: Arc<Signals>) -> impl Read {
    Stdin(signals)
}

struct Stdin(Arc<Signals>);

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (stdin, timeout) = (io::stdin(), Timespec { tv_sec: 0, tv_nsec: 100_000_000 });
        while !self.0.has_any() {
            match poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&timeout)) {
                Ok(0) | Err(Errno::INTR) => {}
                _ => return Ok(rustix::io::read(&stdin, buffer)?),
            }
        }
        Err(io::Error::other("interrupted"))
    }
}

/// Restores the terminal's mode when it is dropped, even if the line editor is still waiting.
#[derive(Clone)]
pub struct SavedMode(Option<Termios>);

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
    fn both_checks_report_that_sigterm_is_not_ignored() {
        assert_eq!((is_ignored(SIGTERM), child_survives(SIGTERM)), (false, false));
        // SIGWINCH has no effect by default, so it behaves like an ignored signal.
        assert!(child_survives(signal_hook::consts::SIGWINCH));
    }
}
