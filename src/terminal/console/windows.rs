//! Ctrl-C and the closing of the console window, on Windows.

use std::io::{self, Read};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use signal_hook::consts::SIGTERM;
use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

use super::keyboard::{Keyboard, Waker};
use crate::terminal::signals::Signals;

pub(super) fn survive_file_size_limit() {}

/// If the handlers cannot be installed, the events keep their usual effect.
pub(super) fn catch_signals(signals: &Arc<Signals>, keyboard: Option<&Keyboard>) {
    _ = listen(signals.clone(), keyboard.map(Keyboard::waker));
}

/// Windows ends a process as soon as its handler for a closed window returns. Tokio's handler
/// never returns, which leaves about five seconds for the autosave.
fn listen(signals: Arc<Signals>, waker: Option<Waker>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (mut interrupts, mut breaks, mut closings) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    thread::spawn(move || {
        runtime.block_on(async {
            let mut interrupted_since = Instant::now();
            loop {
                tokio::select! {
                    _ = interrupts.recv() => signals.interrupt(&mut interrupted_since),
                    _ = breaks.recv() => signals.end_by(SIGTERM),
                    _ = closings.recv() => signals.end_by(SIGTERM),
                }
                // The keyboard sees Ctrl-C as a key, so only the end has to wake it.
                waker.iter().filter(|_| signals.must_end()).for_each(Waker::wake);
            }
        })
    });
    Ok(())
}

pub(super) fn stdin(_: Arc<Signals>) -> impl Read {
    io::stdin()
}

/// The line editor restores the console's mode itself.
#[derive(Clone)]
pub(super) struct SavedMode;

impl SavedMode {
    pub fn new() -> Self {
        Self
    }
}
