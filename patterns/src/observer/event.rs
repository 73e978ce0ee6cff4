//! Events: what a game tells, and the form in which an observer receives it.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::support::geometry::Size;
use crate::support::scene::{Scene, TEXT_ROOM, Tint};
use crate::support::topic::Topic;
use crate::trace::Traced;

/// Something that happened. `Display` is its text and `Serialize` gives its fields.
pub trait Event: Display + Serialize {
    /// The name and level of all events of this type.
    const TOPIC: Topic;

    /// The colour of its text.
    fn tint(&self) -> Tint {
        Tint::Plain
    }

    /// A picture to show in place of its text, with a grid no larger than `room`.
    fn scene(&self, _room: Size) -> Option<Scene> {
        None
    }

    /// What a feed with little room should make of it.
    fn news(&self) -> News {
        News::Line(self.to_string())
    }

    /// Which case of the game's rules this is. `--check` lists the cases that a file never reached.
    fn case(&self) -> Option<&'static str> {
        None
    }
}

/// An event as part of a game's story. Text, logs and event files tell all events regardless.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// One of many like it, which a feed leaves out.
    Routine,
    /// A line of the story.
    Line(String),
    /// A line at which someone who watches may want the game to pause.
    TurningPoint(String),
    /// A picture of how something ended, which stays in view until the player has seen it.
    Milestone(Scene),
}

/// [`Event`] without the parts that keep it from being a trait object.
pub(super) trait ErasedEvent: Display + erased_serde::Serialize {
    fn tint(&self) -> Tint {
        Tint::Faint
    }

    fn scene(&self, _room: Size) -> Option<Scene> {
        None
    }

    fn news(&self) -> News {
        News::Routine
    }

    fn case(&self) -> Option<&'static str> {
        None
    }
}

impl<E: Event> ErasedEvent for E {
    fn tint(&self) -> Tint {
        Event::tint(self)
    }

    fn scene(&self, room: Size) -> Option<Scene> {
        Event::scene(self, room)
    }

    fn news(&self) -> News {
        Event::news(self)
    }

    fn case(&self) -> Option<&'static str> {
        Event::case(self)
    }
}

/// A step of the trace is no [`Event`], since its topic depends on its pattern.
impl ErasedEvent for Traced {}

/// An event of any type, as an observer receives it. It displays and serializes as the event does.
#[derive(Clone, Copy)]
pub struct Notice<'a> {
    pub(super) topic: Topic,
    pub(super) event: &'a dyn ErasedEvent,
}

impl Notice<'_> {
    /// The event's name and level.
    pub fn topic(&self) -> Topic {
        self.topic
    }

    /// The colour of its text.
    pub fn tint(&self) -> Tint {
        self.event.tint()
    }

    /// Its picture, if it has one, with a grid no larger than `room`.
    pub fn scene(&self, room: Size) -> Option<Scene> {
        self.event.scene(room)
    }

    /// Its part in the game's story.
    pub fn news(&self) -> News {
        self.event.news()
    }

    /// Which case of the game's rules it is.
    pub fn case(&self) -> Option<&'static str> {
        self.event.case()
    }
}

/// `event` as it reads in plain text: its picture, if it has one.
pub fn plain_text(event: Notice<'_>) -> String {
    event.scene(TEXT_ROOM).map_or_else(|| event.to_string(), |scene| scene.to_string())
}

impl Display for Notice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.event.fmt(f)
    }
}

impl Serialize for Notice<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        erased_serde::serialize(self.event, to)
    }
}
