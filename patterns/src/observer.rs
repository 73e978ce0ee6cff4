//! Observer: a subject tells each event to the observers that want it, and knows nothing of them.
//!
//! Games meet the subject as the [`Bus`], which adds the x-ray.

mod audiences;
mod bus;
mod calls;
mod event;
mod recorder;

use std::io;

use audiences::Audiences;
pub use bus::{Bus, Tracing, Wiring};
pub use event::{Event, News, Notice, plain_text};
pub use recorder::{Record, Recorder};

use crate::support::topic::Topic;
use crate::trace::Traceable;

// ANCHOR: observer
/// Takes events from the bus. Events are pushed because they may borrow from the game.
pub trait Observer: Traceable {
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

#[derive(Default)]
struct Subject {
    observers: Vec<(&'static str, Box<dyn Observer>)>,
    audiences: Audiences,
    failures: Vec<(&'static str, io::Error)>,
}

impl Subject {
    // ANCHOR: notify
    #[inline]
    fn notify(&mut self, event: Notice<'_>) {
        let (topic, mut failed) = (event.topic(), Vec::new());
        for &index in self.audiences.of(topic, || ask(&self.observers, topic)) {
            let (_, observer) = &mut self.observers[index];
            if let Err(error) = observer.notify(event) {
                failed.push((index, error));
            }
        }
        while let Some((index, error)) = failed.pop() {
            self.drop_failed(index, error);
        }
    }
    // ANCHOR_END: notify

    #[inline]
    fn is_wanted(&mut self, topic: Topic) -> bool {
        !self.audiences.of(topic, || ask(&self.observers, topic)).is_empty()
    }

    fn attach(&mut self, name: &'static str, observer: Box<dyn Observer>) {
        self.detach(name);
        self.observers.push((name, observer));
    }

    fn detach(&mut self, name: &str) {
        self.flush();
        self.observers.retain(|(other, _)| *other != name);
        self.audiences.forget();
    }

    fn flush(&mut self) {
        for index in (0..self.observers.len()).rev() {
            if let Err(error) = self.observers[index].1.flush() {
                self.drop_failed(index, error);
            }
        }
    }

    fn drop_failed(&mut self, index: usize, error: io::Error) {
        let (name, _) = self.observers.remove(index);
        self.failures.push((name, error));
        self.audiences.forget();
    }
}

/// The indexes of the observers that want `topic`.
fn ask(observers: &[(&str, Box<dyn Observer>)], topic: Topic) -> Vec<usize> {
    (0..observers.len()).filter(|&index| observers[index].1.wants(topic)).collect()
}

#[cfg(test)]
mod tests;
