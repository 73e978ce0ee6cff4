//! The full screen's end on the bus.

use std::fmt::{self, Display};
use std::io;
use std::sync::mpsc::Sender;

use serde::Serialize;
use tiltyard_patterns::scene::Span;
use tiltyard_patterns::xray::is_xray_topic;

use crate::{Event, Game, Level, Notice, Observer, Pattern, Scene, Size, Topic};

/// An event, as far as the screen needs it.
pub(super) enum Seen {
    Frame(Scene),
    /// Any other picture, such as help.
    Page(Scene),
    Line(Span),
    Xray(Span),
}

/// The game as it stands, or as a proposed line would leave it.
#[derive(Serialize)]
pub(super) struct Frame<'a> {
    #[serde(skip)]
    pub game: &'a dyn Game,
    pub proposed: Option<&'a str>,
}

impl Event for Frame<'_> {
    const TOPIC: Topic = Topic::new("shell::frame", Level::Trace);

    fn scene(&self, room: Size) -> Option<Scene> {
        self.proposed
            .and_then(|line| self.game.preview(line, room))
            .or_else(|| Some(self.game.scene(room)))
    }
}

impl Display for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a frame")
    }
}

pub(super) struct Watcher {
    seen: Sender<Seen>,
    room: Size,
    xray: Vec<Pattern>,
}

impl Watcher {
    pub fn new(seen: Sender<Seen>, room: Size, xray: Vec<Pattern>) -> Self {
        Self { seen, room, xray }
    }
}

impl Observer for Watcher {
    fn wants(&self, topic: Topic) -> bool {
        topic.level() <= Level::Info
            || topic == Frame::TOPIC
            || self.xray.iter().any(|pattern| pattern.topic() == topic)
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let seen = match event.scene(self.room) {
            Some(scene) if event.topic() == Frame::TOPIC => Seen::Frame(scene),
            Some(scene) => Seen::Page(scene),
            None if is_xray_topic(event.topic()) => {
                Seen::Xray(Span::new(event, crate::Tint::Plain))
            }
            None => Seen::Line(Span::new(event, event.tint())),
        };
        // The screen may have closed already, and then there is nobody to tell.
        _ = self.seen.send(seen);
        Ok(())
    }
}
