//! Runs other programs, which may never exit and may print without limit.

use std::ffi::c_int;
use std::fmt::{self, Display};
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use signal_hook::consts::signal;

use crate::files::cannot;

const MAX_OUTPUT_BYTES: u64 = 1 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const STOP_SIGNALS: &[c_int] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGHUP,
];

/// Tells whether the user has pressed Ctrl-C. Long work polls it and returns [`Interrupted`], so
/// that temporary files are deleted on the way out.
#[derive(Clone, Default)]
pub struct StopSignal(Arc<AtomicBool>);

#[derive(Debug)]
pub struct Interrupted;

impl Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl StopSignal {
    pub fn listen() -> Result<Self> {
        let stop = Self::default();
        for &signal in STOP_SIGNALS {
            signal_hook::flag::register(signal, stop.0.clone())?;
        }
        Ok(stop)
    }

    pub fn check(&self) -> Result<()> {
        ensure!(!self.0.load(Ordering::Relaxed), Interrupted);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Only Linux enforces this.
    pub memory_bytes: u64,
}

pub struct Finished {
    /// `None` if the process was killed at the time limit.
    pub status: Option<ExitStatus>,
    /// The start of its standard output and standard error, combined.
    pub output: String,
}

/// Runs `command`, and captures its output. `input` must be small enough for a pipe's buffer.
pub fn run(
    mut command: Command,
    input: &str,
    limits: Limits,
    stop: &StopSignal,
) -> Result<Finished> {
    let (mut reader, writer) = io::pipe()?;
    let mut child =
        spawn(command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer))?;
    // `command` owns the pipe's write end. Without this, the reader would never see end of file.
    drop(command);
    // These two fail if the process has already exited. Its status will show that.
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Pid, Resource, Rlimit, prlimit};
        let limit =
            Rlimit { current: Some(limits.memory_bytes), maximum: Some(limits.memory_bytes) };
        _ = prlimit(Some(Pid::from_child(&child)), Resource::Data, limit);
    }
    _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));

    let (sender, receiver) = channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = reader.by_ref().take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes);
        _ = sender.send(bytes);
        // Discard the rest, so that the child does not block on a full pipe.
        io::copy(&mut reader, &mut io::sink())
    });
    let status = wait(child, limits.time, stop);
    // A process that the child started, such as a linker, may still have the pipe open.
    let bytes = receiver.recv_timeout(Duration::from_secs(5)).unwrap_or_default();
    Ok(Finished { status: status?, output: String::from_utf8_lossy(&bytes).into() })
}

pub fn spawn(command: &mut Command) -> Result<Child> {
    command.spawn().with_context(cannot("run", command.get_program().as_ref()))
}

/// Waits for `child`. At the time limit, kills it and returns `None`.
pub fn wait(mut child: Child, limit: Duration, stop: &StopSignal) -> Result<Option<ExitStatus>> {
    let (start, mut status) = (Instant::now(), None);
    while status.is_none() && start.elapsed() < limit && stop.check().is_ok() {
        thread::sleep(POLL_INTERVAL);
        status = child.try_wait()?;
    }
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    stop.check().map(|()| status)
}

/// Lets `command` take over this terminal and its signals, and returns its exit status.
pub fn run_in_foreground(command: &mut Command) -> Result<ExitCode> {
    #[cfg(unix)]
    let status: io::Result<ExitStatus> = Err(std::os::unix::process::CommandExt::exec(command));
    #[cfg(not(unix))]
    let status = command.status();
    let status = status.with_context(cannot("run", command.get_program().as_ref()))?;
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1).into())
}
