//! Observer: games emit events on a [`Bus`], and never learn who shows them.

mod event;
mod recorder;

use std::io;
use std::panic::Location;

pub(crate) use event::ErasedEvent;
pub use event::{Event, Level, Notice, Topic};
pub use recorder::{Record, Recorder};

use crate::plugin::Extension;
use crate::xray::{self, Pattern};

// ANCHOR: observer
/// Takes events from the bus. Events are pushed because they may borrow from the game.
pub trait Observer {
    /// Whether to receive events of this topic. The bus remembers the answer.
    fn wants(&self, topic: Topic) -> bool;

    /// Receives one event.
    ///
    /// # Errors
    /// An observer that fails is detached and reported. The others go on.
    fn notify(&mut self, event: Notice<'_>) -> io::Result<()>;

    /// Writes out what is buffered. Called before each wait for input, and at the end.
    ///
    /// # Errors
    /// As for `notify`.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
// ANCHOR_END: observer

/// The extension point for observers. Each one watches all play, but no experiment.
pub struct ObserverKind {
    name: &'static str,
    about: &'static str,
    make: Box<dyn Fn() -> Box<dyn Observer> + Send + Sync>,
}

impl ObserverKind {
    /// A kind of observer that `make` makes.
    pub fn new<O: Observer + 'static>(
        name: &'static str,
        about: &'static str,
        make: impl Fn() -> O + Send + Sync + 'static,
    ) -> Self {
        Self { name, about, make: Box::new(move || Box::new(make())) }
    }
}

impl Extension for ObserverKind {
    const POINT: &'static str = "observer";

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }
}

/// Who wants one topic, as indexes into the list of observers.
#[derive(Default, Clone)]
struct Audience {
    topic: Option<u64>,
    members: Vec<usize>,
}

/// How many topics the bus remembers. Two that share a place only make it ask again.
const REMEMBERED: usize = 256;

/// Carries events to the observers that want them.
pub struct Bus {
    observers: Vec<(&'static str, Box<dyn Observer>)>,
    audiences: Box<[Audience; REMEMBERED]>,
    failures: Vec<(&'static str, io::Error)>,
}

impl Default for Bus {
    fn default() -> Self {
        let audiences = Box::new(std::array::from_fn(|_| Audience::default()));
        Self { observers: Vec::new(), audiences, failures: Vec::new() }
    }
}

impl Bus {
    /// A bus with no observers, on which a game runs unseen.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an observer, in place of any other of that name.
    pub fn attach(&mut self, name: &'static str, observer: Box<dyn Observer>) {
        self.detach(name);
        self.observers.push((name, observer));
    }

    // ANCHOR: emit
    /// Tells an event. `event` is called only if an observer wants it.
    #[inline]
    #[track_caller]
    pub fn emit<E: Event>(&mut self, event: impl FnOnce() -> E) {
        if self.is_wanted(E::TOPIC) {
            self.deliver(E::TOPIC, &event(), Location::caller());
        }
    }
    // ANCHOR_END: emit

    #[inline]
    pub(crate) fn is_wanted(&mut self, topic: Topic) -> bool {
        if self.audiences[place(topic)].topic != Some(topic.key()) {
            self.ask_about(topic);
        }
        !self.audiences[place(topic)].members.is_empty()
    }

    #[cold]
    fn ask_about(&mut self, topic: Topic) {
        let members = (0..self.observers.len()).filter(|&i| self.observers[i].1.wants(topic));
        self.audiences[place(topic)] =
            Audience { topic: Some(topic.key()), members: members.collect() };
    }

    /// Hands `event` to its audience, which `is_wanted` has just looked up.
    pub(crate) fn deliver(&mut self, topic: Topic, event: &dyn ErasedEvent, origin: xray::Origin) {
        let mut failed = Vec::new();
        for &index in &self.audiences[place(topic)].members {
            if let Err(error) = self.observers[index].1.notify(Notice { topic, event }) {
                failed.push((index, error));
            }
        }
        while let Some((index, error)) = failed.pop() {
            self.drop_failed(index, error);
        }
        // An x-ray of x-ray events would never end, and one of menus would teach nothing.
        if self.is_xrayed(Pattern::Observer) && topic.is_of_a_game() {
            let takers = self.observers.iter().filter(|(_, observer)| observer.wants(topic));
            let takers = takers.map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
            self.xray_at(Pattern::Observer, origin, || {
                format!("{} went to {takers}", topic.name())
            });
        }
    }

    fn drop_failed(&mut self, index: usize, error: io::Error) {
        let (name, _) = self.observers.remove(index);
        self.failures.push((name, error));
        self.forget_audiences();
    }

    fn forget_audiences(&mut self) {
        self.audiences.fill(Audience::default());
    }
}

/// What the owner of a bus can do, and the games that borrow it cannot.
pub trait Wiring {
    /// Attaches a new observer of this kind.
    fn attach_new(&mut self, kind: &ObserverKind);

    /// Flushes and removes the observer of that name, if there is one.
    fn detach(&mut self, name: &str);

    /// Flushes every observer.
    fn flush(&mut self);

    /// The observers that failed since the last call, by name, each with its error.
    fn take_failures(&mut self) -> Vec<(&'static str, io::Error)>;
}

impl Wiring for Bus {
    fn attach_new(&mut self, kind: &ObserverKind) {
        self.attach(kind.name, (kind.make)());
    }

    fn detach(&mut self, name: &str) {
        self.flush();
        self.observers.retain(|(other, _)| *other != name);
        self.forget_audiences();
    }

    fn flush(&mut self) {
        for index in (0..self.observers.len()).rev() {
            if let Err(error) = self.observers[index].1.flush() {
                self.drop_failed(index, error);
            }
        }
    }

    #[inline]
    fn take_failures(&mut self) -> Vec<(&'static str, io::Error)> {
        std::mem::take(&mut self.failures)
    }
}

/// Where the audience of `topic` is kept. For a constant topic the compiler works this out.
#[inline]
fn place(topic: Topic) -> usize {
    usize::from(topic.key().to_le_bytes()[5])
}

#[cfg(test)]
mod tests;
