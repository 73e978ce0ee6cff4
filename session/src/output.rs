//! The session's output: messages and errors, the displays that show them, and the exit status.

pub mod events;
pub mod json;

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::panic::Location;
use std::rc::Rc;

use tiltyard_patterns::engine::{Environment, check_documented_defaults};
use tiltyard_patterns::observer::{BusControl, Tracing};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{CallEnd, OpenCall, PatternSet, Sources};
use tiltyard_patterns::{
    Bus, Call, Extension, Level, ObserverKind, Pattern, Problem, Problems, Scene,
};

use self::events::{ErrorEvent, Message, WarningEvent};
use crate::host::{DisplayOptions, Displays, FailedStream};
use crate::xray::{CallLog, LogEntry};

/// The program's exit status, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    Done = 0,
    Failed = 1,
    Usage = 2,
}

impl ExitStatus {
    /// Returns the status for a game that fails to start: `Failed` if every problem is inside a
    /// file, and `Usage` otherwise.
    pub fn for_start_failure(problems: &Problems) -> Self {
        let is_bad_data = problems.list().iter().all(|problem| problem.file().is_some());
        if is_bad_data { Self::Failed } else { Self::Usage }
    }
}

/// Emits everything that the player sees, and tracks the exit status.
pub struct Output {
    pub env: Environment,
    pub sources: Rc<Sources>,
    /// Present if the player can type `calls`.
    pub(crate) call_log: Option<CallLog>,
    /// The patterns to trace once the current line's own calls have returned.
    pub(crate) pending_xray: Option<PatternSet>,
    pub(crate) last_error: Option<Problem>,
    displays: Box<dyn Displays>,
    display_options: DisplayOptions,
    status: ExitStatus,
    /// Whether the input comes from a person, as opposed to a script.
    pub(crate) is_attended: bool,
    has_reader: bool,
}

impl Output {
    pub fn new(
        mut bus: Bus,
        sources: Rc<Sources>,
        mut displays: Box<dyn Displays>,
        display_options: DisplayOptions,
        is_attended: bool,
    ) -> Self {
        bus.set_sources(sources.clone());
        _ = displays.attach(display_options, &mut bus);
        Self {
            env: events::env(bus),
            sources,
            call_log: None,
            pending_xray: None,
            last_error: None,
            displays,
            display_options,
            status: ExitStatus::Done,
            is_attended,
            has_reader: true,
        }
    }

    pub fn set_displays(&mut self, displays: Box<dyn Displays>) {
        self.displays = displays;
        _ = self.displays.attach(self.display_options, &mut self.env.bus);
    }

    /// Attaches the plugins' observers, traces what each plugin registered, and warns about any
    /// default value that differs from its help.
    pub fn attach_plugins(&mut self, registry: &Registry) {
        for kind in registry.catalogue::<ObserverKind>().iter() {
            kind.attach(&mut self.env.bus);
        }
        registry.xray(&mut self.env.bus);
        for warning in check_documented_defaults(registry) {
            self.warn(&warning);
        }
    }

    pub(crate) fn detach_plugin_observers(&mut self, registry: &Registry) {
        for kind in registry.catalogue::<ObserverKind>().iter() {
            self.env.bus.detach(kind.name());
        }
    }

    pub fn display_options(&self) -> DisplayOptions {
        self.display_options
    }

    pub(crate) fn set_text_level(&mut self, text: Option<Level>) {
        _ = self.change_displays(DisplayOptions { text, ..self.display_options });
    }

    /// Applies [`pending_xray`](Self::pending_xray), if it is set.
    pub(crate) fn apply_pending_xray(&mut self) {
        if let Some(xray) = self.pending_xray.take() {
            _ = self.change_displays(DisplayOptions { xray, ..self.display_options });
        }
    }

    pub(crate) fn set_full_screen(&mut self, is_full_screen: bool) -> Result<(), Problem> {
        self.change_displays(DisplayOptions { is_full_screen, ..self.display_options })
    }

    pub(crate) fn leave_full_screen(&mut self) {
        _ = self.set_full_screen(false);
    }

    /// Asks the host to change its displays. This can fail only when it enters full screen.
    fn change_displays(&mut self, options: DisplayOptions) -> Result<(), Problem> {
        if options != self.display_options {
            self.displays.attach(options, &mut self.env.bus)?;
            self.display_options = options;
        }
        Ok(())
    }

    /// Traces a call that the session has completed.
    #[track_caller]
    pub(crate) fn trace(&mut self, pattern: Pattern, call: impl Fn() -> Call) {
        let site = Location::caller();
        let call = || call().called_near(site);
        self.env.bus.xray_call(pattern, call);
        self.with_call_log(|log| log.push(LogEntry::Complete(pattern, call().into())));
    }

    /// Traces the start of a call that the session makes. `call` receives the current line.
    #[track_caller]
    pub(crate) fn begin_call(
        &mut self,
        pattern: Pattern,
        call: impl Fn(&str) -> Call + 'static,
    ) -> OpenCall {
        let site = Location::caller();
        let call = move |line: &str| call(line).called_near(site);
        let entered =
            self.env.bus.enter(pattern, || call(self.call_log.as_ref().map_or("", CallLog::line)));
        self.with_call_log(|log| log.push(LogEntry::Begin(pattern, Box::new(call))));
        entered
    }

    pub(crate) fn end_call(&mut self, call: OpenCall, reply: impl Fn() -> CallEnd + 'static) {
        self.env.bus.leave(call, &reply);
        self.with_call_log(|log| log.push(LogEntry::End(Box::new(reply))));
    }

    pub(crate) fn with_call_log(&mut self, update: impl FnOnce(&mut CallLog)) {
        if let Some(call_log) = &mut self.call_log {
            update(call_log);
        }
    }

    pub fn say(&mut self, text: impl Display) {
        self.env.bus.emit(|| Message { text: text.to_string() });
    }

    pub fn show(&mut self, scene: &Scene) {
        (self.env.show)(&mut self.env.bus, &|_| scene.clone());
    }

    pub fn warn(&mut self, problem: &Problem) {
        // Text is buffered, so flush it to keep it in order with the errors.
        self.flush();
        self.env.bus.emit(|| WarningEvent::from(problem));
    }

    pub fn error(&mut self, problems: impl Into<Problems>) {
        self.flush();
        for problem in problems.into().list() {
            self.env.bus.emit(|| ErrorEvent::from(problem));
            self.last_error = Some(problem.clone());
        }
    }

    pub fn fail(&mut self, status: ExitStatus, problems: impl Into<Problems>) {
        self.error(problems);
        self.raise_status(status);
    }

    pub(crate) fn raise_status(&mut self, status: ExitStatus) {
        self.status = self.status.max(status);
    }

    /// A person can read an error and continue, but a script only sees the exit status.
    pub(crate) fn fail_if_scripted(&mut self) {
        if !self.is_attended {
            self.raise_status(ExitStatus::Failed);
        }
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.status > ExitStatus::Done
    }

    pub fn flush(&mut self) {
        self.env.bus.flush();
    }

    /// Reports any observers that have failed, and returns whether the main output has a reader.
    #[inline]
    pub fn check_observers(&mut self) -> bool {
        while let Some((observer, error)) = self.env.bus.take_failure() {
            self.report_failed_observer(observer, &error);
        }
        self.has_reader
    }

    fn report_failed_observer(&mut self, observer: &str, error: &io::Error) {
        let Some(FailedStream { stream, is_main_output }) = self.displays.remove_failed(observer)
        else {
            return;
        };
        self.has_reader &= !is_main_output;
        // A reader such as `head` may close the pipe early, which is not a failure.
        if !(is_main_output && error.kind() == ErrorKind::BrokenPipe) {
            let problem = Problem::new(format!("cannot write to {stream}: {error}"));
            self.fail(ExitStatus::Failed, problem);
        }
    }

    /// Flushes the remaining output, and returns the exit status.
    pub fn finish(mut self) -> ExitStatus {
        self.flush();
        self.check_observers();
        self.status
    }
}
