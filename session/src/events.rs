//! What the session itself tells: menus, pictures and errors are events like any other.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::engine::{Draw, Stage};
use tiltyard_patterns::support::topic::Aside;
use tiltyard_patterns::{Bus, Event, Game, Level, Problem, Scene, Size, Tint, Topic};

inventory::submit!(Aside("shell::"));

/// A stage on `bus`, where games' pictures are told as the session's own are.
pub fn stage(bus: Bus) -> Stage {
    Stage { bus, show: |bus, draw| bus.emit(|| Picture { draw }), contender: None }
}

#[derive(Serialize)]
struct Picture<'a> {
    #[serde(skip)]
    draw: Draw<'a>,
}

impl Event for Picture<'_> {
    const TOPIC: Topic = Topic::new("shell::picture", Level::Info);

    fn scene(&self, room: Size) -> Option<Scene> {
        Some((self.draw)(room))
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a picture")
    }
}

/// The game as it stands, or as a proposed line would leave it.
#[derive(Serialize)]
pub struct Frame<'a> {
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

/// Another game has come on the full screen.
#[derive(Serialize)]
pub struct Opened;

impl Event for Opened {
    const TOPIC: Topic = Topic::new("shell::opened", Level::Trace);
}

impl Display for Opened {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a game comes on screen")
    }
}

#[derive(Serialize)]
pub(super) struct Said {
    pub text: String,
}

impl Event for Said {
    const TOPIC: Topic = Topic::new("shell::said", Level::Info);
}

impl Display for Said {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub(super) type Complaint<'a> = Trouble<'a, true>;
pub(super) type Warning<'a> = Trouble<'a, false>;

/// A problem in the form that compilers use, so that editors can jump to its line.
#[derive(Serialize)]
pub(super) struct Trouble<'a, const IS_ERROR: bool> {
    file: Option<&'a str>,
    cause: String,
}

impl<'a, const IS_ERROR: bool> From<&'a Problem> for Trouble<'a, IS_ERROR> {
    fn from(problem: &'a Problem) -> Self {
        let file = problem.file();
        Self { file, cause: file.map_or_else(|| problem.to_string(), |_| problem.cause().into()) }
    }
}

impl<const IS_ERROR: bool> Event for Trouble<'_, IS_ERROR> {
    const TOPIC: Topic = if IS_ERROR {
        Topic::new("shell::error", Level::Error)
    } else {
        Topic::new("shell::warning", Level::Warn)
    };

    fn tint(&self) -> Tint {
        if IS_ERROR { Tint::Bad } else { Tint::Strong }
    }
}

impl<const IS_ERROR: bool> Display for Trouble<'_, IS_ERROR> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file {
            write!(f, "{file}: ")?;
        }
        write!(f, "{}: {}", if IS_ERROR { "error" } else { "warning" }, self.cause)
    }
}
