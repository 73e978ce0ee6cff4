//! The signals that have come. The loop looks here between two pieces of work.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use signal_hook::consts::SIGINT;

#[derive(Debug, Default)]
pub(super) struct Signals {
    /// Ctrl-C, which stops what is running.
    pub(super) interrupt: Arc<AtomicBool>,
    /// The number of a signal that ends the program, or 0.
    ending: AtomicU8,
}

impl Signals {
    /// Whether Ctrl-C has been pressed since the last call.
    #[inline]
    pub fn take_interrupt(&self) -> bool {
        self.interrupt.load(Relaxed) && self.interrupt.swap(false, Relaxed)
    }

    #[inline]
    pub fn must_end(&self) -> bool {
        self.ending.load(Relaxed) != 0
    }

    #[inline]
    pub fn has_any(&self) -> bool {
        self.interrupt.load(Relaxed) || self.must_end()
    }

    /// Makes a Ctrl-C that has come end the program.
    pub fn end_if_interrupted(&self) {
        if self.take_interrupt() && !self.must_end() {
            self.end_by(SIGINT);
        }
    }

    pub fn end_by(&self, signal: i32) {
        self.ending.store(signal.try_into().unwrap_or(1), Relaxed);
    }

    /// The status by which shells tell that a signal ended a program, if one did.
    ///
    /// After Ctrl-C this does not return: a shell stops its loop only if the program dies of that.
    pub fn conclude(&self) -> Option<u8> {
        let signal = self.ending.load(Relaxed);
        if i32::from(signal) == SIGINT {
            _ = signal_hook::low_level::emulate_default_handler(SIGINT);
        }
        self.must_end().then(|| signal.saturating_add(128))
    }
}
