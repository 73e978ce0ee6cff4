//! The page's observers: one for the screen, one for errors, and one for a file's output.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::observer::plain_text;
use tiltyard_patterns::support::problem::part_of;
use tiltyard_patterns::support::scene::Span;
use tiltyard_patterns::trace::{Patterns, is_xray_topic};
use tiltyard_patterns::{Bus, Level, News, Notice, Observer, Problem, Scene, Topic};
use tiltyard_session::host::{Displays, Loss, Showing};

use super::picture::ROOM;

// These are among the names that no plugin's observer can have.
const SCREEN: &str = "screen";
const ERRORS: &str = "errors";
pub(super) const TEXT: &str = "text";

/// Where one line or cycle has more events of a topic, the screen leaves the rest out.
const MOST_OF_A_TOPIC: usize = 20;

/// An event, as far as the page needs it.
pub(super) enum Seen {
    /// A line of the game's story, and the event's own text.
    News {
        line: Span,
        text: String,
        is_turning_point: bool,
    },
    Xray(String),
    /// A line of the session's own.
    Remark(String),
    Picture(Scene),
    /// A picture of how the game has gone.
    Summary(Scene),
    Trouble(Trouble),
    Output(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Trouble {
    /// The file and its line, or the setting.
    #[serde(alias = "file")]
    place: Option<String>,
    cause: String,
    #[serde(default)]
    is_warning: bool,
}

impl From<&Problem> for Trouble {
    fn from(problem: &Problem) -> Self {
        let place = problem.file().or(part_of(problem)).map(String::from);
        Self { place, cause: problem.cause().into(), is_warning: false }
    }
}

#[derive(Clone)]
pub(super) struct Observers(Sender<Seen>);

impl Observers {
    pub fn new() -> (Self, Receiver<Seen>) {
        let (sender, receiver) = channel();
        (Self(sender), receiver)
    }

    pub fn attach_text(&self, bus: &mut Bus) {
        bus.attach(TEXT, Box::new(Text(self.0.clone())));
    }
}

impl Displays for Observers {
    fn attach(&mut self, showing: Showing, bus: &mut Bus) -> Result<(), Problem> {
        let screen = Screen { seen: self.0.clone(), xray: showing.xray, told: Vec::new() };
        bus.attach(ERRORS, Box::new(Errors(self.0.clone())));
        bus.attach(SCREEN, Box::new(screen));
        Ok(())
    }

    fn lose(&mut self, observer: &str) -> Option<Loss> {
        Some(Loss { stream: format!("the observer '{observer}'"), is_vital: false })
    }
}

struct Screen {
    seen: Sender<Seen>,
    xray: Patterns,
    /// How many of each topic have come since the latest flush.
    told: Vec<(Topic, usize)>,
}

impl Screen {
    fn is_in_a_flood(&mut self, topic: Topic) -> bool {
        let Some((_, count)) = self.told.iter_mut().find(|(told, _)| *told == topic) else {
            self.told.push((topic, 1));
            return false;
        };
        *count += 1;
        *count > MOST_OF_A_TOPIC && topic.level() == Level::Info
    }
}

impl Observer for Screen {
    fn wants(&self, topic: Topic) -> bool {
        ((Level::Summary..=Level::Info).contains(&topic.level()) && !topic.is_routine())
            || self.xray.show(topic)
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let topic = event.topic();
        if self.is_in_a_flood(topic) {
            return Ok(());
        }
        let news = |line, is_turning_point| {
            let (line, text) = (Span { text: line, tint: event.tint() }, event.to_string());
            Seen::News { line, text, is_turning_point }
        };
        let seen = match event.scene(ROOM) {
            Some(scene) if topic.level() == Level::Summary => Seen::Summary(scene),
            Some(scene) => Seen::Picture(scene),
            None if is_xray_topic(topic) => Seen::Xray(event.to_string()),
            None => match event.news() {
                News::Line(line) if !topic.is_of_a_game() => Seen::Remark(line),
                News::Line(line) => news(line, false),
                News::TurningPoint(line) => news(line, true),
                News::Milestone(scene) => {
                    send(&self.seen, news(event.to_string(), true))?;
                    Seen::Picture(scene)
                }
                _ => return Ok(()),
            },
        };
        send(&self.seen, seen)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.told.clear();
        Ok(())
    }
}

struct Errors(Sender<Seen>);

impl Observer for Errors {
    fn wants(&self, topic: Topic) -> bool {
        topic.level() <= Level::Warn
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let is_warning = event.topic().level() == Level::Warn;
        let trouble = if event.topic().is_of_a_game() {
            Trouble::from(&Problem::new(event))
        } else {
            serde_json::to_value(event).and_then(serde_json::from_value)?
        };
        send(&self.0, Seen::Trouble(Trouble { is_warning, ..trouble }))
    }
}

/// Hears what a terminal would print of the game.
struct Text(Sender<Seen>);

impl Observer for Text {
    fn wants(&self, topic: Topic) -> bool {
        (Level::Summary..=Level::Info).contains(&topic.level()) && topic.is_of_a_game()
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        send(&self.0, Seen::Output(plain_text(event)))
    }
}

fn send(to: &Sender<Seen>, seen: Seen) -> io::Result<()> {
    to.send(seen).map_err(|_| io::Error::other("the page has gone"))
}
