//! The bus: the subject as games borrow it, with the x-ray's notes among its events.

use std::io;
use std::panic::Location;

use super::event::{ErasedEvent, Event, Notice};
use super::{Observer, Subject};
use crate::support::topic::Topic;
use crate::trace::{Note, Origin, Pattern};

/// Carries events to the observers that want them.
#[derive(Default)]
pub struct Bus {
    subject: Subject,
}

impl Bus {
    /// A bus with no observers, on which a game runs unseen.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an observer, in place of any other of that name.
    pub fn attach(&mut self, name: &'static str, observer: Box<dyn Observer>) {
        self.subject.attach(name, observer);
    }

    // ANCHOR: emit
    /// Tells an event. `event` is called only if an observer wants it.
    #[inline]
    #[track_caller]
    pub fn emit<E: Event>(&mut self, event: impl FnOnce() -> E) {
        if self.subject.is_wanted(E::TOPIC) {
            self.deliver(E::TOPIC, &event(), Location::caller());
        }
    }
    // ANCHOR_END: emit

    /// Whether anyone watches `pattern`.
    #[inline]
    pub fn is_xrayed(&mut self, pattern: Pattern) -> bool {
        self.subject.is_wanted(pattern.topic())
    }

    /// Shows `pattern` at work on the caller's line. `text` is called only if anyone watches.
    #[inline]
    #[track_caller]
    pub fn xray(&mut self, pattern: Pattern, text: impl FnOnce() -> String) {
        self.xray_at(pattern, Location::caller(), text);
    }

    /// As [`Bus::xray`], for work that was done at `origin`.
    #[inline]
    pub fn xray_at(&mut self, pattern: Pattern, origin: Origin, text: impl FnOnce() -> String) {
        if self.is_xrayed(pattern) {
            self.deliver(pattern.topic(), &Note::new(pattern, text(), origin), origin);
        }
    }

    fn deliver(&mut self, topic: Topic, event: &dyn ErasedEvent, origin: Origin) {
        self.subject.notify(Notice { topic, event });
        // An x-ray of x-ray events would never end, and one of menus would teach nothing.
        if self.is_xrayed(Pattern::Observer) && topic.is_of_a_game() {
            self.xray_delivery(topic, origin);
        }
    }

    #[cold]
    fn xray_delivery(&mut self, topic: Topic, origin: Origin) {
        let takers = self.subject.observers.iter().filter(|(_, observer)| observer.wants(topic));
        let takers = takers.map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        self.xray_at(Pattern::Observer, origin, || format!("{} went to {takers}", topic.name()));
    }
}

/// What the owner of a bus can do, and the games that borrow it cannot.
pub trait Wiring {
    /// Flushes and removes the observer of that name, if there is one.
    fn detach(&mut self, name: &str);

    /// Flushes every observer.
    fn flush(&mut self);

    /// An observer that has failed and is not yet reported, by name and with its error.
    fn take_failure(&mut self) -> Option<(&'static str, io::Error)>;
}

impl Wiring for Bus {
    fn detach(&mut self, name: &str) {
        self.subject.detach(name);
    }

    fn flush(&mut self) {
        self.subject.flush();
    }

    #[inline]
    fn take_failure(&mut self) -> Option<(&'static str, io::Error)> {
        self.subject.failures.pop()
    }
}
