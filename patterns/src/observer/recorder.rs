//! An observer that keeps what it sees, for tests.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::event::plain_text;
use super::{Bus, Notice, Observer};
use crate::support::topic::Topic;

/// Records every event on a bus, x-ray events included.
#[derive(Debug)]
pub struct Recorder(Receiver<Record>);

impl Recorder {
    /// Attaches a recorder to `bus`.
    pub fn attach(bus: &mut Bus) -> Self {
        let (sender, receiver) = channel();
        bus.attach("recorder", Box::new(Microphone(sender)));
        Self(receiver)
    }

    /// The events since the last call, in order.
    pub fn take(&self) -> Vec<Record> {
        self.0.try_iter().collect()
    }

    /// The texts of the events called `name` since the last call. Other events are dropped.
    pub fn texts(&self, name: &str) -> Vec<String> {
        self.0.try_iter().filter(|record| record.name == name).map(|record| record.text).collect()
    }
}

/// One recorded event.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    name: &'static str,
    text: String,
    fields: Value,
}

impl Record {
    /// The event's name, such as `ants::duel`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The event as a player would read it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The field called `name`, if there is one and it is a `T`.
    pub fn field<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.fields.get(name)?).ok()
    }
}

/// The recorder's end on the bus.
struct Microphone(Sender<Record>);

impl Observer for Microphone {
    fn wants(&self, _: Topic) -> bool {
        true
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let (text, fields) = (plain_text(event), serde_json::to_value(event)?);
        self.0.send(Record { name: event.topic().name(), text, fields }).map_err(io::Error::other)
    }
}
