//! The observer that turns events into updates for the game screen.

use std::io;
use std::sync::mpsc::Sender;

use tiltyard_patterns::support::scene::{Part, Span};
use tiltyard_patterns::support::text::printable;
use tiltyard_patterns::trace::{PatternSet, is_xray_topic};
use tiltyard_session::output::events::{Frame, Opened};

use crate::{Event, Level, News, Notice, Observer, Scene, Size, Topic};

/// A change to the screen, caused by an event.
pub enum Update {
    /// Another game was opened.
    Opened,
    Frame(Scene),
    /// Any other scene, such as the help.
    Page(Scene),
    /// A scene that stays visible, whatever the game shows next.
    Milestone(Scene),
    Line(Span),
    /// A message from the session, such as an error.
    Remark(Span),
    TurningPoint(Span),
    Xray(Span),
}

/// The largest grid sizes that fit on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GridSpace {
    pub beside_panes: Size,
    /// The size that a scene may use if that avoids scaling it down.
    pub full_width: Size,
}

pub struct ScreenObserver {
    pub updates: Sender<Update>,
    pub grid_space: GridSpace,
    pub xray: PatternSet,
}

impl ScreenObserver {
    fn picture(&self, event: &Notice<'_>) -> Option<Scene> {
        let scene = event.scene(self.grid_space.beside_panes)?;
        // The panes take less than half of the width, so hiding them helps only at scale 2.
        let wider = (scale(&scene) == 2).then(|| event.scene(self.grid_space.full_width)).flatten();
        Some(wider.filter(|wider| scale(wider) == 1).unwrap_or(scene))
    }
}

fn scale(scene: &Scene) -> u16 {
    let scales = Part::of(scene).iter().map(|part| match part {
        Part::Grid(grid) => grid.scale(),
        Part::Map(map) => map.scale(),
        _ => 1,
    });
    scales.max().unwrap_or(1)
}

impl Observer for ScreenObserver {
    fn wants(&self, topic: Topic) -> bool {
        (topic.level() <= Level::Info && !topic.is_routine())
            || [Frame::TOPIC, Opened::TOPIC].contains(&topic)
            || self.xray.contains_topic(topic)
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let update = match self.picture(&event) {
            Some(scene) if event.topic() == Frame::TOPIC => Update::Frame(scene),
            Some(scene) => Update::Page(scene),
            None if event.topic() == Opened::TOPIC => Update::Opened,
            None if is_xray_topic(event.topic()) => {
                Update::Xray(Span::new(printable(&event.to_string()), crate::Tint::Plain))
            }
            None if !event.topic().is_of_a_game() => {
                Update::Remark(Span::new(printable(&event.to_string()), event.tint()))
            }
            None => match event.news() {
                News::Milestone(scene) => Update::Milestone(scene),
                News::Line(line) => Update::Line(Span::new(line, event.tint())),
                News::TurningPoint(line) => Update::TurningPoint(Span::new(line, event.tint())),
                _ => return Ok(()),
            },
        };
        // Sending fails only if the screen has already closed.
        _ = self.updates.send(update);
        Ok(())
    }
}
