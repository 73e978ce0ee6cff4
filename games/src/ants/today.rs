//! The context of one cycle, which dates every event.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::{Context, Count, Event, News, Scene, Size, Tint, Topic};

pub(super) struct Today<'a, 'cx> {
    pub cycle: Count,
    pub cx: &'a mut Context<'cx>,
    pub are_fights_news: bool,
}

impl<'a, 'cx> Today<'a, 'cx> {
    pub fn new(cycle: Count, cx: &'a mut Context<'cx>) -> Self {
        Self { cycle, cx, are_fights_news: true }
    }

    #[inline]
    #[track_caller]
    pub fn tell<E: Event>(&mut self, event: impl FnOnce() -> E) {
        let cycle = self.cycle;
        self.cx.emit(|| Dated { cycle, event: event(), is_routine: false });
    }

    /// Tells the same thing that many `times`.
    #[inline]
    #[track_caller]
    pub fn tell_times<E: Event>(&mut self, times: u32, event: impl Fn() -> E) {
        if self.cx.bus().is_heard(E::TOPIC) {
            for _ in 0..times {
                self.tell(&event);
            }
        }
    }

    /// Tells of one fight, which is no news where whole armies meet.
    #[inline]
    #[track_caller]
    pub fn tell_fight<E: Event>(&mut self, event: impl FnOnce() -> E) {
        let (cycle, is_routine) = (self.cycle, !self.are_fights_news);
        self.cx.emit(|| Dated { cycle, event: event(), is_routine });
    }
}

#[derive(Serialize)]
struct Dated<E> {
    cycle: Count,
    #[serde(flatten)]
    event: E,
    #[serde(skip)]
    is_routine: bool,
}

impl<E: Event> Event for Dated<E> {
    const TOPIC: Topic = E::TOPIC;

    fn tint(&self) -> Tint {
        self.event.tint()
    }

    fn scene(&self, room: Size) -> Option<Scene> {
        self.event.scene(room)
    }

    fn news(&self) -> News {
        let dated = |line| format!("{}: {line}", self.cycle);
        match (!self.is_routine).then(|| self.event.news()) {
            Some(News::Line(line)) => News::Line(dated(line)),
            Some(News::TurningPoint(line)) => News::TurningPoint(dated(line)),
            _ => News::Routine,
        }
    }
}

impl<E: Event> Display for Dated<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cycle {}: {}", self.cycle, self.event)
    }
}
