//! Runs the compiler and students' programs, which may never exit and may print without limit.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

const MAX_OUTPUT_BYTES: u64 = 1 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct Finished {
    /// `None` if the process was killed at the time limit.
    pub status: Option<ExitStatus>,
    /// The start of its standard output and standard error, combined.
    pub output: String,
}

/// Runs `command` with a time limit, and captures its output.
///
/// `input` must be small enough to fit in a pipe's buffer.
pub fn run(mut command: Command, input: &str, time_limit: Duration) -> io::Result<Finished> {
    let (mut reader, writer) = io::pipe()?;
    let mut child =
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // `command` owns the pipe's write end. Without this, the reader would never see end of file.
    drop(command);
    // Writing fails if the process has already exited. Its status will show that.
    _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));

    let (sender, receiver) = channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = reader.by_ref().take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes);
        _ = sender.send(bytes);
        // Discard the rest, so that the child does not block on a full pipe.
        io::copy(&mut reader, &mut io::sink())
    });
    let start = Instant::now();
    let mut status = None;
    while status.is_none() && start.elapsed() < time_limit {
        thread::sleep(POLL_INTERVAL);
        status = child.try_wait()?;
    }
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    // Wait only briefly, because a process that the child started may still have the pipe open.
    let bytes = receiver.recv_timeout(Duration::from_secs(2)).unwrap_or_default();
    Ok(Finished { status, output: String::from_utf8_lossy(&bytes).into() })
}

/// Runs a program on this terminal, and waits for it as a shell would.
///
/// Ctrl-C is sent to both processes, so this one ignores it. SIGTERM and SIGHUP are forwarded.
pub fn run_in_foreground(command: &mut Command) -> io::Result<ExitStatus> {
    let mut child = command.spawn()?;
    // Install the handlers after spawning, so that the child still inherits any ignored signal.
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
