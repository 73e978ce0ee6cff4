//! The signals that have come. The loop looks here between two pieces of work.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

#[derive(Debug, Default)]
pub(super) struct Signals {
    /// Ctrl-C, which stops what is running.
    pub(super) interrupt: Arc<AtomicBool>,
    /// The number of a signal that ends the program, or 0.
    pub(super) ending: AtomicU8,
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

    /// The status by which shells tell that a signal ended a program, if one did.
    pub fn exit_status(&self) -> Option<u8> {
        self.must_end().then(|| self.ending.load(Relaxed).saturating_add(128))
    }
}
