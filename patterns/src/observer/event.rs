//! Events: what a game tells, and the form in which an observer receives it.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::geometry::Size;
use crate::scene::{Scene, Tint};

/// How much an event matters, from most to least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Something failed. Shown on standard error.
    Error,
    /// Something deserves a second look. Shown on standard error.
    Warn,
    /// A result. Shown even in a quiet run.
    Summary,
    /// The game as a player reads it.
    Info,
    /// Detail for logs and event files. Not shown as text.
    Debug,
    /// Detail that comes in floods, such as every step of every ant.
    Trace,
}

/// A kind of event: its name and its level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Topic {
    name: &'static str,
    level: Level,
    key: u64,
}

impl Topic {
    /// A topic. Name it `game::what`: the name is also its log target.
    pub const fn new(name: &'static str, level: Level) -> Self {
        // A hash in the manner of FNV, by hand because it has to run at compile time.
        let mut key = 0xcbf2_9ce4_8422_2325 ^ level as u64;
        let mut rest = name.as_bytes();
        while let [byte, tail @ ..] = rest {
            key = (key.rotate_left(8) ^ *byte as u64).wrapping_mul(0x0100_0000_01b3);
            rest = tail;
        }
        Self { name, level, key }
    }

    /// The name, such as `ants::duel`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The level.
    pub const fn level(self) -> Level {
        self.level
    }

    /// Whether it tells of a game, and not of the shell or of a pattern at work.
    pub fn is_of_a_game(self) -> bool {
        !crate::xray::is_xray_topic(self) && !self.name.starts_with("shell::")
    }

    /// A hash of name and level, by which the bus remembers who wants the topic.
    pub(super) const fn key(self) -> u64 {
        self.key
    }
}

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
}

/// [`Event`] without the parts that keep it from being a trait object.
pub(crate) trait ErasedEvent: Display + erased_serde::Serialize {
    fn tint(&self) -> Tint {
        Tint::Faint
    }

    fn scene(&self, _room: Size) -> Option<Scene> {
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
}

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
