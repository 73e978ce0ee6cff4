//! The signals that have come. The loop looks here between two pieces of work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;

/// A program that has not reacted to a signal after this long is taken to be stuck.
pub(super) const GRACE_PERIOD: Duration = Duration::from_secs(2);

/// After a signal that ends it, the process lasts at most this long, even if saving is stuck.
const DEADLINE: Duration = Duration::from_secs(15);

#[derive(Debug, Default)]
pub(super) struct Signals {
    /// Ctrl-C, which stops what is running.
    interrupt: AtomicBool,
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

    /// Notes Ctrl-C. If an earlier one has been ignored `since` too long ago, the program ends.
    pub fn interrupt(&self, since: &mut Instant) {
        if !self.interrupt.swap(true, Relaxed) {
            *since = Instant::now();
        } else if since.elapsed() > GRACE_PERIOD {
            self.end_by(SIGINT);
        }
    }

    /// Makes a Ctrl-C that has come end the program.
    pub fn end_if_interrupted(&self) {
        if self.take_interrupt() && !self.must_end() {
            self.end_by(SIGINT);
        }
    }

    /// Asks the program to save and end.
    pub fn end_by(&self, signal: i32) {
        if self.ending.swap(signal.try_into().unwrap_or(1), Relaxed) == 0 {
            thread::spawn(move || {
                thread::sleep(DEADLINE);
                signal_hook::low_level::exit(128 + signal);
            });
        }
    }

    /// Ends the process at once, without waiting for any other thread.
    pub fn exit(&self) -> ! {
        signal_hook::low_level::exit(self.conclude().unwrap_or(1).into())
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
