//! The bus: the subject as games borrow it, with the x-ray's calls among its events.

use std::io;
use std::panic::Location;
use std::rc::Rc;

use super::calls::{self, Listener};
use super::event::{Event, Notice};
use super::{Observer, Subject};
use crate::support::topic::{Level, Topic};
use crate::trace::{
    Call, Entered, Focus, Origin, Pattern, Patterns, Reply, Sources, Step, Tape, Tracer, TypeName,
};

/// Carries events to the observers that want them.
#[derive(Default)]
pub struct Bus {
    subject: Subject,
    tracer: Tracer,
}

impl Bus {
    /// A bus with no observers, on which a game runs unseen.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an observer, in place of any other of that name.
    pub fn attach(&mut self, name: &'static str, observer: Box<dyn Observer>) {
        self.subject.attach(name, observer);
        self.ask_what_is_xrayed();
    }

    // ANCHOR: emit
    /// Tells an event. `event` is called only if an observer wants it.
    #[inline]
    #[track_caller]
    pub fn emit<E: Event>(&mut self, event: impl FnOnce() -> E) {
        if self.subject.is_wanted(E::TOPIC) {
            self.deliver(Notice { topic: E::TOPIC, event: &event() }, Location::caller());
        } else if self.is_xrayed(Pattern::Observer) {
            self.xray_emit(E::TOPIC, None);
        }
    }
    // ANCHOR_END: emit

    /// Whether an event of `topic` would reach an observer, or show in the x-ray.
    #[inline]
    pub fn is_heard(&mut self, topic: Topic) -> bool {
        self.subject.is_wanted(topic) || self.is_xrayed(Pattern::Observer)
    }

    /// Whether anyone watches `pattern`.
    #[inline]
    pub fn is_xrayed(&mut self, pattern: Pattern) -> bool {
        self.tracer.patterns.has(pattern)
    }

    /// Shows a call that has been made. `call` describes it, and is called only if anyone watches.
    #[inline]
    #[track_caller]
    pub fn xray_call(&mut self, pattern: Pattern, call: impl FnOnce() -> Call) {
        if self.is_xrayed(pattern) {
            let site = Location::caller();
            cold(move || self.trace_whole(pattern, call().called_near(site)));
        }
    }

    /// Shows a note on `pattern` at the caller's line. `text` is called only if anyone watches.
    #[inline]
    #[track_caller]
    pub fn xray(&mut self, pattern: Pattern, text: impl FnOnce() -> String) {
        self.xray_at(pattern, Location::caller(), text);
    }

    /// As [`Bus::xray`], for work that was done at `origin`.
    #[inline]
    pub fn xray_at(&mut self, pattern: Pattern, origin: Origin, text: impl FnOnce() -> String) {
        if self.is_xrayed(pattern) {
            cold(move || {
                self.trace(Step::Note(pattern, text(), origin), self.tracer.stack.depth());
            });
        }
    }

    /// Tells the x-ray that a game of this type makes the next calls.
    #[inline]
    pub(crate) fn let_act(&mut self, game: TypeName) {
        if !self.tracer.patterns.is_empty() {
            self.tracer.let_act(game);
        }
    }

    fn deliver(&mut self, notice: Notice<'_>, origin: Origin) {
        if self.tracer.patterns.is_empty() {
            return self.subject.notify(notice);
        }
        self.xray_emit(notice.topic, Some(notice));
        if notice.topic.is_of_a_game() && notice.topic.level() <= Level::Info {
            self.tracer.overhear(notice, origin);
        }
    }

    /// Tells an event that was built, unless this is a rehearsal, and shows who got it.
    #[cold]
    fn xray_emit(&mut self, topic: Topic, built: Option<Notice<'_>>) {
        if topic.level() == Level::Trace {
            self.tracer.pass_small_step();
        }
        // An x-ray of menus would teach nothing, and a focus has no use for what is not told.
        let is_shown = self.is_xrayed(Pattern::Observer)
            && (!calls::comes_in_floods(topic, built.is_some()) || self.tracer.is_first(topic))
            && (self.tracer.focus.is_none() || topic.level() <= Level::Info)
            && topic.is_of_a_game();
        let listeners = is_shown.then(|| self.listeners(topic));
        let failed_before = self.subject.failures.len();
        if let Some(notice) = built.filter(|_| self.tracer.tape.is_none()) {
            self.subject.notify(notice);
        }
        let Some(mut listeners) = listeners else { return };
        for (name, error) in &self.subject.failures[failed_before..] {
            let failed = listeners.iter_mut().filter(|listener| listener.name == *name);
            failed.for_each(|listener| listener.failure = Some(error.to_string()));
        }
        self.trace_whole(Pattern::Observer, calls::emit::<Self, Subject>(topic, &listeners));
    }

    fn listeners(&self, topic: Topic) -> Vec<Listener> {
        let each = self.subject.observers.iter().map(|(name, observer)| Listener {
            name,
            kind: observer.as_ref().concrete_type(),
            wants: observer.wants(topic),
            failure: None,
        });
        each.collect()
    }

    fn trace_whole(&mut self, pattern: Pattern, call: Call) {
        for (depth, step) in self.tracer.stack.walk(pattern, call) {
            self.trace(step, depth);
        }
    }

    fn trace(&mut self, step: Step, depth: usize) {
        if let Some((topic, event)) = self.tracer.take(step, depth) {
            self.subject.notify(Notice { topic, event: &event });
        }
    }

    fn ask_what_is_xrayed(&mut self) {
        let all = Patterns::ALL.iter();
        self.tracer.patterns =
            all.filter(|pattern| self.subject.is_wanted(pattern.topic())).collect();
    }
}

/// Keeps the x-ray's work out of the code that runs when it is off.
#[cold]
#[inline(never)]
fn cold(work: impl FnOnce()) {
    work();
}

/// What the owner of a bus can do, and the games that borrow it cannot.
pub trait Wiring {
    /// Flushes and removes the observer of that name, if there is one.
    fn detach(&mut self, name: &str);

    /// Flushes every observer.
    fn flush(&mut self);

    /// An observer that has failed and is not yet reported, by name and with its error.
    fn take_failure(&mut self) -> Option<(&'static str, io::Error)>;

    /// Lets the x-ray find methods in these `sources`.
    fn use_sources(&mut self, sources: Rc<Sources>);

    /// Keeps the calls of `patterns` on a tape from here on. Observers are asked what they want,
    /// but are told nothing, so a past act can be played again as it was.
    fn begin_rehearsal(&mut self, patterns: Patterns);

    /// Has the rehearsal keep only what leads up to the event with this `text`, or else nothing.
    fn focus_on(&mut self, text: &str);

    /// Ends any rehearsal, and gives its tape.
    fn end_rehearsal(&mut self) -> Tape;
}

impl Wiring for Bus {
    fn detach(&mut self, name: &str) {
        self.subject.detach(name);
        self.ask_what_is_xrayed();
    }

    fn flush(&mut self) {
        self.subject.flush();
    }

    #[inline]
    fn take_failure(&mut self) -> Option<(&'static str, io::Error)> {
        self.subject.failures.pop().inspect(|_| self.ask_what_is_xrayed())
    }

    fn use_sources(&mut self, sources: Rc<Sources>) {
        self.tracer.sources = Some(sources);
    }

    fn begin_rehearsal(&mut self, patterns: Patterns) {
        (self.tracer.patterns, self.tracer.tape) = (patterns, Some(Tape::default()));
    }

    fn focus_on(&mut self, text: &str) {
        self.tracer.focus = Some(Focus::on(text));
    }

    fn end_rehearsal(&mut self) -> Tape {
        self.ask_what_is_xrayed();
        let has_missed = self.tracer.focus.take().is_some_and(|focus| !focus.has_found());
        self.tracer.tape.take().filter(|_| !has_missed).unwrap_or_default()
    }
}

/// Traces a call in two halves, for one inside which others may use the bus.
pub trait Tracing {
    /// Shows `call` going in. It is called only if anyone watches.
    fn enter(&mut self, pattern: Pattern, call: impl FnOnce() -> Call) -> Entered;

    /// Shows that call coming back.
    fn leave(&mut self, call: Entered, reply: impl FnOnce() -> Reply);
}

impl Tracing for Bus {
    #[inline]
    #[track_caller]
    fn enter(&mut self, pattern: Pattern, call: impl FnOnce() -> Call) -> Entered {
        let is_xrayed = self.is_xrayed(pattern);
        if is_xrayed {
            let site = Location::caller();
            cold(move || {
                let depth = self.tracer.stack.depth();
                let step = self.tracer.stack.enter(pattern, call().called_near(site));
                self.trace(step, depth);
            });
        }
        Entered(is_xrayed)
    }

    #[inline]
    fn leave(&mut self, Entered(was_traced): Entered, reply: impl FnOnce() -> Reply) {
        if was_traced {
            cold(move || {
                if let Some(step) = self.tracer.stack.leave(reply()) {
                    self.trace(step, self.tracer.stack.depth());
                }
            });
        }
    }
}
