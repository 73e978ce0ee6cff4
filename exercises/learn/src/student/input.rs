//! The short commands that a student types while files are being watched.

use std::io::{self, BufRead};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::process::StopSignal;

/// How often the files are read. Polling is cheap, and works with every editor and file system.
const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// A mode that reacts to saved files and to typed commands.
pub trait Interactive {
    /// Reads the files, and checks one if it has changed.
    fn poll_files(&mut self) -> Result<()>;

    /// `command` is trimmed and in lower case.
    fn handle(&mut self, command: &str) -> Result<()>;
}

/// Runs `mode` until the student quits, or the input ends.
pub fn interact(mode: &mut impl Interactive, stop: &StopSignal) -> Result<()> {
    let input = read_in_background();
    loop {
        let line = input.recv_timeout(POLL_INTERVAL);
        stop.check()?;
        // A command must see a file that was saved just before it.
        mode.poll_files()?;
        match line {
            Ok(line) if ["q", "quit"].contains(&&*line) => return Ok(()),
            Ok(line) => mode.handle(&line)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

/// Starts a thread that sends each line of standard input, in lower case, to the returned channel.
#[expect(clippy::disallowed_methods, reason = "this is a separate program, with its own input")]
fn read_in_background() -> Receiver<String> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            if sender.send(String::from_utf8_lossy(&line).trim().to_lowercase()).is_err() {
                break;
            }
        }
    });
    receiver
}
