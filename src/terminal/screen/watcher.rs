//! The full screen's end on the bus.

use std::io;
use std::sync::mpsc::Sender;

use tiltyard_patterns::support::scene::{Part, Span};
use tiltyard_patterns::support::text::printable;
use tiltyard_patterns::trace::{Patterns, is_xray_topic};
use tiltyard_session::events::{Frame, Opened};

use crate::{Event, Level, News, Notice, Observer, Scene, Size, Topic};

/// An event, as far as the screen needs it.
pub(super) enum Seen {
    /// Another game has come on screen.
    Opened,
    Frame(Scene),
    /// Any other picture, such as help.
    Page(Scene),
    /// One that stays whatever the game shows next.
    Milestone(Scene),
    Line(Span),
    /// A line of the session's own, such as an error.
    Remark(Span),
    TurningPoint(Span),
    Xray(Span),
}

/// The largest grids that fit on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Room {
    pub beside_panes: Size,
    /// What a picture may take if that saves it from being scaled down.
    pub at_most: Size,
}

pub(super) struct Watcher {
    seen: Sender<Seen>,
    room: Room,
    xray: Patterns,
}

impl Watcher {
    pub fn new(seen: Sender<Seen>, room: Room, xray: Patterns) -> Self {
        Self { seen, room, xray }
    }

    fn picture(&self, event: &Notice<'_>) -> Option<Scene> {
        let scene = event.scene(self.room.beside_panes)?;
        // The panes take under half of the width, so no larger scale could be saved.
        let wider = (scale(&scene) == 2).then(|| event.scene(self.room.at_most)).flatten();
        Some(wider.filter(|wider| scale(wider) == 1).unwrap_or(scene))
    }
}

fn scale(scene: &Scene) -> u16 {
    let scales = Part::of(scene).iter().map(|part| match part {
        Part::Grid(grid) => grid.scale(),
        Part::Map(map) => map.scale,
        _ => 1,
    });
    scales.max().unwrap_or(1)
}

impl Observer for Watcher {
    fn wants(&self, topic: Topic) -> bool {
        (topic.level() <= Level::Info && !topic.is_routine())
            || [Frame::TOPIC, Opened::TOPIC].contains(&topic)
            || self.xray.show(topic)
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let seen = match self.picture(&event) {
            Some(scene) if event.topic() == Frame::TOPIC => Seen::Frame(scene),
            Some(scene) => Seen::Page(scene),
            None if event.topic() == Opened::TOPIC => Seen::Opened,
            None if is_xray_topic(event.topic()) => {
                Seen::Xray(Span::new(printable(&event.to_string()), crate::Tint::Plain))
            }
            None if !event.topic().is_of_a_game() => {
                Seen::Remark(Span::new(printable(&event.to_string()), event.tint()))
            }
            None => match event.news() {
                News::Milestone(scene) => Seen::Milestone(scene),
                News::Line(line) => Seen::Line(Span::new(line, event.tint())),
                News::TurningPoint(line) => Seen::TurningPoint(Span::new(line, event.tint())),
                _ => return Ok(()),
            },
        };
        // The screen may have closed already, and then there is nobody to tell.
        _ = self.seen.send(seen);
        Ok(())
    }
}
