//! Ends the program after a signal even if a plugin never returns, and saves the last good state.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use anstream::ColorChoice;
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::history::recovery::Recovery;
use tiltyard_session::host::DisplayOptions;
use tiltyard_session::saves::Saves;
use tiltyard_session::{ExitStatus, Output, SaveLocation};

use crate::terminal::console::Console;
use crate::terminal::display::Observers;
use crate::terminal::files::disk::Disk;
use crate::terminal::files::sink::Sink;
use crate::terminal::signals::{GRACE_PERIOD, Signals};
use crate::{Bus, Problem};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The time limit for the replay. It calls the same plugin, so it may get stuck too.
const MAX_REPLAY: Duration = Duration::from_secs(3);

pub struct Watchdog<'a> {
    pub signals: Arc<Signals>,
    pub registry: &'a Registry,
    pub recovery: Recovery,
    pub disk: Disk,
    /// The location of `--save`.
    pub final_save: Option<SaveLocation>,
}

impl Watchdog<'_> {
    /// Runs `work` while another thread watches it. `mode_guard` restores the terminal on drop.
    pub fn watch<T>(self, mode_guard: impl Send, work: impl FnOnce() -> T) -> T {
        // Nothing is sent on this channel: it closes when the work is done.
        let (working, done) = channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                if self.is_stuck(&done) {
                    #[cfg(feature = "tui")]
                    crate::terminal::signals::alternate_screen::restore();
                    drop(mode_guard);
                    self.save_and_exit();
                }
            });
            let _working = working;
            work()
        })
    }

    /// Waits until the work is done, or has ignored a signal for too long.
    fn is_stuck(&self, done: &Receiver<()>) -> bool {
        let is_working_after = |time| done.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        while is_working_after(POLL_INTERVAL) {
            if self.signals.must_end() {
                return is_working_after(GRACE_PERIOD);
            }
        }
        false
    }

    fn save_and_exit(&self) -> ! {
        // Buffer the messages until the save is written, because the output may be what is stuck.
        let (sender, messages) = channel();
        let observers = Box::new(Observers::new(&Console::in_memory(sender), ColorChoice::Never));
        let mut output =
            Output::new(Bus::new(), Rc::default(), observers, DisplayOptions::default(), false);
        let cause = "the game does not respond; a plugin may be in an endless loop";
        output.fail(ExitStatus::Failed, Problem::new(cause));

        thread::scope(|scope| {
            if let Some(point) = self.recovery.latest() {
                let ((sender, replayed), original) = (channel(), point.clone());
                scope.spawn(move || sender.send(original.replayed(self.registry).ok()));
                let replayed = replayed.recv_timeout(MAX_REPLAY).ok().flatten();
                let (point, mut disk) = (replayed.unwrap_or(point), self.disk.clone());
                let saves = &mut Saves::new(&mut disk, self.registry);
                let (failure, location) = ("it stopped responding", self.final_save.as_ref());
                if let Err(problem) = point.save(failure, location, saves, &mut output) {
                    output.error(problem);
                }
            }
            output.flush();
            _ = Sink::Stderr.open().write_all(&messages.try_iter().flatten().collect::<Vec<_>>());
            self.signals.exit()
        })
    }
}
