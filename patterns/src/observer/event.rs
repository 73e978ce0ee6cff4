//! The events that games emit, and the form in which observers receive them.

use std::fmt::Display;

use derive_more::Display;
use serde::{Serialize, Serializer};

use crate::support::geometry::Size;
use crate::support::scene::{Scene, TEXT_GRID_SIZE, Tint};
use crate::support::topic::Topic;
use crate::trace::StepEvent;

/// Something that happened in a game. `Display` writes its text, and `Serialize` its fields.
///
/// Most events need only a topic and a colour. [`impl_event!`](crate::impl_event) writes that `impl`.
pub trait Event: Display + Serialize {
    /// The name and level of all events of this type.
    const TOPIC: Topic;

    /// Returns the colour of the event's text.
    fn tint(&self) -> Tint {
        Tint::Plain
    }

    /// Returns a picture to show instead of the text. Its grid must be no larger than `room`.
    fn scene(&self, _room: Size) -> Option<Scene> {
        None
    }

    /// Returns how a short news feed, such as the one in the full screen, shows this event.
    fn news(&self) -> News {
        News::Line(self.to_string())
    }

    /// Returns which case of the game's rules this is. `--check` lists the cases a file missed.
    fn case(&self) -> Option<&'static str> {
        None
    }
}

/// Implements [`Event`] for a type, with the name and the [`Level`](crate::Level) of its topic. An
/// optional last argument is a function from the event to its colour.
///
/// ```
/// # use tiltyard_patterns::{Event, Tint, impl_event};
/// #[derive(derive_more::Display, serde::Serialize)]
/// #[display("{name} wins")]
/// struct Won<'a> {
///     name: &'a str,
/// }
///
/// impl_event!(Won<'_>, "race::won", Info, |_| Tint::Good);
/// # assert_eq!((Won::TOPIC.name(), Won { name: "A" }.tint()), ("race::won", Tint::Good));
/// ```
#[macro_export]
macro_rules! impl_event {
    ($event:ty, $name:literal, $level:ident $(, $tint:expr)?) => {
        impl $crate::Event for $event {
            const TOPIC: $crate::Topic = $crate::Topic::new($name, $crate::Level::$level);

            $(fn tint(&self) -> $crate::Tint {
                let tint: fn(&Self) -> $crate::Tint = $tint;
                tint(self)
            })?
        }
    };
}

/// How a news feed shows an event. This does not affect text output, logs or event files.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// A common event, which the feed leaves out.
    Routine,
    /// A line of text.
    Line(String),
    /// An important line, at which a viewer may want the game to pause.
    TurningPoint(String),
    /// A picture of a final result. It stays on the screen until the player has seen it.
    Milestone(Scene),
}

/// The methods of [`Event`] in a form that can be used as a trait object.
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

/// A trace step cannot implement [`Event`], because its topic depends on its pattern.
impl ErasedEvent for StepEvent {}

/// An event of any type, as an observer receives it. It displays and serializes like the event.
#[derive(Clone, Copy, Display)]
#[display("{event}")]
pub struct Notice<'a> {
    pub(super) topic: Topic,
    pub(super) event: &'a dyn ErasedEvent,
}

impl Notice<'_> {
    /// Returns the event's name and level.
    pub fn topic(&self) -> Topic {
        self.topic
    }

    /// See [`Event::tint`].
    pub fn tint(&self) -> Tint {
        self.event.tint()
    }

    /// See [`Event::scene`].
    pub fn scene(&self, room: Size) -> Option<Scene> {
        self.event.scene(room)
    }

    /// See [`Event::news`].
    pub fn news(&self) -> News {
        self.event.news()
    }

    /// See [`Event::case`].
    pub fn case(&self) -> Option<&'static str> {
        self.event.case()
    }

    /// Returns the event as plain text. If the event has a picture, the text is that picture.
    pub fn plain_text(&self) -> String {
        self.scene(TEXT_GRID_SIZE).map_or_else(|| self.to_string(), |scene| scene.to_string())
    }
}

impl Serialize for Notice<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        erased_serde::serialize(self.event, serializer)
    }
}
