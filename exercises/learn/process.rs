//! Runs the learner's programs, which may never end and may print without end.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

const MOST_OUTPUT: u64 = 1 << 20;
const GLANCE: Duration = Duration::from_millis(5);

pub struct Ended {
    /// `None` if it had to be stopped.
    pub status: Option<ExitStatus>,
    /// The beginning of what it wrote, to either stream.
    pub output: String,
}

/// `input` must be small enough for a pipe to hold.
pub fn run(mut command: Command, input: &str, limit: Duration) -> io::Result<Ended> {
    let (mut reader, writer) = io::pipe()?;
    let mut child =
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // It holds the pipe's other end, which would keep the reader waiting.
    drop(command);
    // A program that has died already tells of that by its status.
    _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));

    let (sender, kept) = channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = reader.by_ref().take(MOST_OUTPUT).read_to_end(&mut bytes);
        _ = sender.send(bytes);
        io::copy(&mut reader, &mut io::sink())
    });
    let (began, mut status) = (Instant::now(), None);
    while status.is_none() && began.elapsed() < limit {
        thread::sleep(GLANCE);
        status = child.try_wait()?;
    }
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    // Some process that it has started may still hold the pipe.
    let bytes = kept.recv_timeout(Duration::from_secs(2)).unwrap_or_default();
    Ok(Ended { status, output: String::from_utf8_lossy(&bytes).into() })
}

/// Runs a program that shares the terminal, and waits for it as a shell would.
///
/// Ctrl-C reaches both processes, but is meant only for the program.
pub fn run_in_foreground(command: &mut Command) -> io::Result<ExitStatus> {
    let mut child = command.spawn()?;
    // The handlers come after the spawn, so that the child still inherits any ignored signal.
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process};
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGHUP])?;
        let pid = Pid::from_child(&child);
        thread::spawn(move || {
            for signal in signals.forever().filter(|signal| [SIGTERM, SIGHUP].contains(signal)) {
                _ = Signal::from_named_raw(signal).map(|signal| kill_process(pid, signal));
            }
        });
    }
    #[cfg(windows)]
    let _interrupts = tokio::signal::windows::ctrl_c()?;
    child.wait()
}
