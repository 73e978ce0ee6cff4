//! Handlers for Ctrl-C and for the closing of the console window on Windows.

#![expect(clippy::disallowed_methods, reason = "this supplies standard input to the console")]

use std::io::{self, Read};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use signal_hook::consts::SIGTERM;
use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

use super::{KeyboardLink, Signals};

/// Does nothing, because Windows has no signal for the file size limit.
pub fn ignore_file_size_signal() {}

/// Returns `false`, because Windows has no job control.
pub fn suspend() -> bool {
    false
}

/// Starts a thread that handles console events. If that fails, they keep their default effect.
pub fn catch_signals(signals: &Arc<Signals>, keyboard: Option<KeyboardLink>) {
    _ = listen(signals.clone(), keyboard);
}

/// Windows ends a process as soon as its handler for a closed window returns. Tokio's handler
/// never returns, which leaves about five seconds for the autosave.
fn listen(signals: Arc<Signals>, keyboard: Option<KeyboardLink>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (mut interrupts, mut breaks, mut closings) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    thread::spawn(move || {
        runtime.block_on(async {
            let mut interrupted_since = Instant::now();
            loop {
                tokio::select! {
                    _ = interrupts.recv() => signals.interrupt(&mut interrupted_since),
                    _ = breaks.recv() => signals.request_exit(SIGTERM),
                    _ = closings.recv() => signals.request_exit(SIGTERM),
                }
                // The keyboard reads Ctrl-C as a key, so it needs waking only for termination.
                if let Some(keyboard) = keyboard.as_ref().filter(|_| signals.must_end()) {
                    (keyboard.wake)();
                }
            }
        })
    });
    Ok(())
}

pub fn stdin(_: Arc<Signals>) -> impl Read {
    io::stdin()
}

/// Stores nothing, because the line editor restores the console's mode itself on Windows.
#[derive(Clone)]
pub struct SavedMode;

impl SavedMode {
    pub fn new() -> Self {
        Self
    }
}
