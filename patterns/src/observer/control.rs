//! The methods that only the owner of a bus needs.

use std::io;
use std::rc::Rc;

use super::Bus;
use crate::trace::{Focus, PatternSet, Sources, StepLog};

/// Methods for the owner of a bus. Plugins cannot import this trait, so games cannot call them.
pub trait BusControl {
    /// Flushes the observers, and removes the one called `name` if there is one.
    fn detach(&mut self, name: &str);

    /// Flushes every observer.
    fn flush(&mut self);

    /// Returns the name and error of an observer that has failed. Each is returned only once.
    fn take_failure(&mut self) -> Option<(&'static str, io::Error)>;

    /// Sets the source code in which the x-ray looks for methods.
    fn set_sources(&mut self, sources: Rc<Sources>);

    /// Starts a dry run, which stores the calls of `patterns`. Observers still decide which events
    /// are built, but are not notified, so a past action can be replayed without any output.
    fn begin_dry_run(&mut self, patterns: PatternSet);

    /// Makes the dry run store only the calls that lead to the event with this `text`, after
    /// `repeats` others with the same text. Routine events do not count. If that event is never
    /// emitted, it stores nothing.
    fn focus_on(&mut self, text: &str, repeats: usize);

    /// Ends the dry run, if there is one, and returns the calls that it stored.
    fn end_dry_run(&mut self) -> StepLog;
}

impl BusControl for Bus {
    fn detach(&mut self, name: &str) {
        self.subject.detach(name);
        self.update_traced_patterns();
    }

    fn flush(&mut self) {
        self.subject.flush();
    }

    fn take_failure(&mut self) -> Option<(&'static str, io::Error)> {
        let failure = self.subject.failures.pop()?;
        self.update_traced_patterns();
        Some(failure)
    }

    fn set_sources(&mut self, sources: Rc<Sources>) {
        self.tracer.sources = Some(sources);
    }

    fn begin_dry_run(&mut self, patterns: PatternSet) {
        self.tracer.patterns = patterns;
        self.tracer.log = Some(StepLog::default());
    }

    fn focus_on(&mut self, text: &str, repeats: usize) {
        self.tracer.focus = Some(Focus::on(text, repeats));
    }

    fn end_dry_run(&mut self) -> StepLog {
        self.update_traced_patterns();
        let log = self.tracer.log.take().unwrap_or_default();
        match self.tracer.focus.take() {
            Some(focus) if !focus.has_found() => StepLog::default(),
            _ => log,
        }
    }
}
