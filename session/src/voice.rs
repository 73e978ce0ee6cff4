//! The voice: all that is said to the player, on which displays, and how well things have gone.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::panic::Location;
use std::rc::Rc;

use tiltyard_patterns::engine::{Stage, attach_observer, wrong_defaults};
use tiltyard_patterns::factory::catalogue;
use tiltyard_patterns::observer::{Tracing, Wiring};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{Entered, Patterns, Reply, Sources};
use tiltyard_patterns::{
    Bus, Call, Extension, Level, ObserverKind, Pattern, Problem, Problems, Scene,
};

use super::events::{self, Complaint, Said, Warning};
use super::host::{Displays, Loss, Showing};
use super::journal::{Entry, Journal};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Failed = 1,
    Usage = 2,
}

impl Status {
    /// For a game that does not start. What is wrong inside a file is bad data; anything else is
    /// a wrong command line.
    pub fn of_refusal(problems: &Problems) -> Self {
        let is_bad_data = problems.list().iter().all(|problem| problem.file().is_some());
        if is_bad_data { Self::Failed } else { Self::Usage }
    }
}

pub struct Voice {
    pub stage: Stage,
    pub sources: Rc<Sources>,
    /// There is one wherever someone can type `calls`.
    pub(super) journal: Option<Journal>,
    /// What is to be x-rayed once the present line's own calls have returned.
    pub(super) next_xray: Option<Patterns>,
    /// The latest error that was shown.
    pub(super) last_error: Option<Problem>,
    displays: Box<dyn Displays>,
    showing: Showing,
    status: Status,
    /// Whether a person is there, and not a script.
    is_attended: bool,
    is_heard: bool,
}

impl Voice {
    pub fn new(
        mut bus: Bus,
        sources: Rc<Sources>,
        displays: Box<dyn Displays>,
        showing: Showing,
        is_attended: bool,
    ) -> Self {
        bus.use_sources(sources.clone());
        let mut voice = Self {
            stage: events::stage(bus),
            sources,
            journal: None,
            next_xray: None,
            last_error: None,
            displays,
            showing,
            status: Status::Done,
            is_attended,
            is_heard: true,
        };
        _ = voice.attach(voice.showing);
        voice
    }

    /// Goes on with other displays.
    pub fn redirect(&mut self, displays: Box<dyn Displays>) {
        self.displays = displays;
        _ = self.attach(self.showing);
    }

    /// Lets plugins' observers listen from here on, x-rays what each plugin registered, and
    /// warns about defaults that differ from the help.
    pub fn admit_plugins(&mut self, registry: &Registry) {
        for kind in catalogue(registry).iter() {
            attach_observer(kind, &mut self.stage.bus);
        }
        registry.xray(&mut self.stage.bus);
        for warning in wrong_defaults(registry) {
            self.warn(&warning);
        }
    }

    pub(super) fn dismiss_plugins(&mut self, registry: &Registry) {
        for kind in catalogue::<ObserverKind>(registry).iter() {
            self.stage.bus.detach(kind.name());
        }
    }

    pub fn showing(&self) -> Showing {
        self.showing
    }

    pub(super) fn show_text(&mut self, text: Option<Level>) {
        self.switch(Showing { text, ..self.showing });
    }

    /// Takes up [`next_xray`](Self::next_xray), if there is one.
    pub(super) fn switch_xray(&mut self) {
        if let Some(xray) = self.next_xray.take() {
            self.switch(Showing { xray, ..self.showing });
        }
    }

    pub(super) fn set_full_screen(&mut self, is_full_screen: bool) -> Result<(), Problem> {
        let showing = Showing { is_full_screen, ..self.showing };
        if showing == self.showing { Ok(()) } else { self.attach(showing) }
    }

    pub(super) fn leave_full_screen(&mut self) {
        self.switch(Showing { is_full_screen: false, ..self.showing });
    }

    /// Makes a change that cannot fail, as only going into full screen can.
    fn switch(&mut self, showing: Showing) {
        if showing != self.showing {
            _ = self.attach(showing);
        }
    }

    /// This is the one place where the host is asked to change its displays.
    fn attach(&mut self, showing: Showing) -> Result<(), Problem> {
        self.displays.attach(showing, &mut self.stage.bus)?;
        self.showing = showing;
        Ok(())
    }

    /// Traces a call of the session's own that has been made.
    pub(super) fn trace(&mut self, pattern: Pattern, call: impl Fn() -> Call) {
        self.stage.bus.xray_call(pattern, &call);
        self.in_journal(|journal| journal.write(Entry::Whole(pattern, call().into())));
    }

    /// Traces a call of the session's own as it goes in. `call` is given the latest line.
    #[track_caller]
    pub(super) fn enter(
        &mut self,
        pattern: Pattern,
        call: impl Fn(&str) -> Call + 'static,
    ) -> Entered {
        let site = Location::caller();
        let call = move |line: &str| call(line).called_near(site);
        let entered =
            self.stage.bus.enter(pattern, || call(self.journal.as_ref().map_or("", Journal::line)));
        self.in_journal(|journal| journal.write(Entry::Enter(pattern, Box::new(call))));
        entered
    }

    pub(super) fn leave(&mut self, call: Entered, reply: impl Fn() -> Reply + 'static) {
        self.stage.bus.leave(call, &reply);
        self.in_journal(|journal| journal.write(Entry::Leave(Box::new(reply))));
    }

    pub(super) fn in_journal(&mut self, write: impl FnOnce(&mut Journal)) {
        if let Some(journal) = &mut self.journal {
            write(journal);
        }
    }

    pub fn say(&mut self, text: impl Display) {
        self.stage.bus.emit(|| Said { text: text.to_string() });
    }

    pub fn show(&mut self, scene: &Scene) {
        (self.stage.show)(&mut self.stage.bus, &|_| scene.clone());
    }

    pub fn warn(&mut self, problem: &Problem) {
        // The text is buffered, and must not fall behind the errors.
        self.flush();
        self.stage.bus.emit(|| Warning::from(problem));
    }

    pub fn complain(&mut self, problems: impl Into<Problems>) {
        self.flush();
        for problem in problems.into().list() {
            self.stage.bus.emit(|| Complaint::from(problem));
            self.last_error = Some(problem.clone());
        }
    }

    pub fn fail(&mut self, status: Status, problems: impl Into<Problems>) {
        self.complain(problems);
        self.worsen(status);
    }

    pub(super) fn worsen(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// A person sees the message and carries on, but a script learns of it only by the status.
    pub(super) fn note_failure(&mut self) {
        if !self.is_attended {
            self.worsen(Status::Failed);
        }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.status > Status::Done
    }

    pub(super) fn is_attended(&self) -> bool {
        self.is_attended
    }

    pub fn flush(&mut self) {
        self.stage.bus.flush();
    }

    /// Reports the observers that have failed, and says whether the main output still has a reader.
    #[inline]
    pub fn check_heard(&mut self) -> bool {
        while let Some((observer, error)) = self.stage.bus.take_failure() {
            self.lose(observer, &error);
        }
        self.is_heard
    }

    fn lose(&mut self, observer: &str, error: &io::Error) {
        let Some(Loss { stream, is_vital }) = self.displays.lose(observer) else { return };
        self.is_heard &= !is_vital;
        // A reader who has had enough, as `head` has, is no failure.
        if !(is_vital && error.kind() == ErrorKind::BrokenPipe) {
            self.fail(Status::Failed, Problem::new(format!("cannot write to {stream}: {error}")));
        }
    }

    /// Writes out the last of it, and gives the status.
    pub fn finish(mut self) -> Status {
        self.flush();
        self.check_heard();
        self.status
    }
}
