//! An observer that stores events, for tests.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Bus, Notice, Observer};
use crate::support::topic::Topic;

/// Records every event on a bus, including x-ray events.
#[derive(Debug)]
pub struct Recorder(Receiver<Record>);

impl Recorder {
    /// Attaches a recorder to `bus`.
    pub fn attach(bus: &mut Bus) -> Self {
        let (sender, receiver) = channel();
        bus.attach("recorder", Box::new(RecordSender(sender)));
        Self(receiver)
    }

    /// Removes and returns the recorded events, in order.
    pub fn take(&self) -> Vec<Record> {
        self.0.try_iter().collect()
    }

    /// Removes all recorded events, and returns the texts of those called `name`.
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
    /// Returns the event's name, such as `ants::duel`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns the text that a player would see.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the field called `name`, or `None` if it is missing or is not a `T`.
    pub fn field<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.fields.get(name)?).ok()
    }
}

/// The observer that sends events to a [`Recorder`].
struct RecordSender(Sender<Record>);

impl Observer for RecordSender {
    fn wants(&self, _: Topic) -> bool {
        true
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let (text, fields) = (event.plain_text(), serde_json::to_value(event)?);
        self.0.send(Record { name: event.topic().name(), text, fields }).map_err(io::Error::other)
    }
}
