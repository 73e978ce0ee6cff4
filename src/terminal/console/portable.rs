//! What stands in for `unix.rs` elsewhere: Ctrl-C stops a run, and other signals act as usual.

use std::io::{self, Read};
use std::sync::Arc;

use super::keyboard::Keyboard;
use crate::terminal::signals::Signals;

pub(super) fn survive_file_size_limit() {}

/// The keyboard sees Ctrl-C as a key, so there is never a need to wake it.
pub(super) fn catch_signals(signals: &Arc<Signals>, _: Option<&Keyboard>) {
    _ = signal_hook::flag::register(signal_hook::consts::SIGINT, signals.interrupt.clone());
}

pub(super) fn stdin(_: Arc<Signals>) -> impl Read {
    io::stdin()
}

/// No signal ends a wait here, so the line editor always restores the terminal itself.
pub(super) struct SavedMode;

impl SavedMode {
    pub fn new() -> Self {
        Self
    }
}
