//! The events that the session emits. Menus, pictures and errors are events like any other.

use std::fmt::{self, Display};

use derive_more::Display;
use serde::Serialize;
use tiltyard_patterns::engine::{DrawFn, Environment};
use tiltyard_patterns::support::topic::NonGamePrefix;
use tiltyard_patterns::{
    Bus, Event, Game, Level, Problem, Scene, Seed, Size, Table, Tint, Topic, impl_event,
};

inventory::submit!(NonGamePrefix("shell::"));

/// Creates an environment on `bus` that emits each picture as a `shell::picture` event.
pub fn env(bus: Bus) -> Environment {
    Environment { bus, show: |bus, draw| bus.emit(|| Picture { draw }), contender: None }
}

#[derive(Display, Serialize)]
#[display("a picture")]
struct Picture<'a> {
    #[serde(skip)]
    draw: DrawFn<'a>,
}

impl Event for Picture<'_> {
    const TOPIC: Topic = Topic::new("shell::picture", Level::Info);

    fn scene(&self, room: Size) -> Option<Scene> {
        Some((self.draw)(room))
    }
}

/// A frame to draw: the current game, or a preview of what a proposed line would do.
#[derive(Display, Serialize)]
#[display("a frame")]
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

/// Emitted when a game opens in full screen.
#[derive(Display, Serialize)]
#[display("a game comes on screen")]
pub struct Opened;

impl_event!(Opened, "shell::opened", Trace);

#[derive(Display, Serialize)]
pub(crate) struct Message {
    pub text: String,
}

impl_event!(Message, "shell::said", Info);

pub(crate) type ErrorEvent<'a> = ProblemEvent<'a, true>;
pub(crate) type WarningEvent<'a> = ProblemEvent<'a, false>;

/// A problem in the form that compilers use, so that editors can jump to its line.
#[derive(Serialize)]
pub(crate) struct ProblemEvent<'a, const IS_ERROR: bool> {
    file: Option<&'a str>,
    cause: String,
}

impl<'a, const IS_ERROR: bool> From<&'a Problem> for ProblemEvent<'a, IS_ERROR> {
    fn from(problem: &'a Problem) -> Self {
        let file = problem.file();
        Self { file, cause: file.map_or_else(|| problem.to_string(), |_| problem.cause().into()) }
    }
}

impl<const IS_ERROR: bool> Event for ProblemEvent<'_, IS_ERROR> {
    const TOPIC: Topic = if IS_ERROR {
        Topic::new("shell::error", Level::Error)
    } else {
        Topic::new("shell::warning", Level::Warn)
    };

    fn tint(&self) -> Tint {
        if IS_ERROR { Tint::Bad } else { Tint::Strong }
    }
}

impl<const IS_ERROR: bool> Display for ProblemEvent<'_, IS_ERROR> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file {
            write!(f, "{file}: ")?;
        }
        write!(f, "{}: {}", if IS_ERROR { "error" } else { "warning" }, self.cause)
    }
}

/// A game's figures in one cycle, which `--series` writes.
#[derive(Display, Serialize)]
#[display("a cycle's figures")]
pub struct Figures<'a> {
    #[serde(skip)]
    pub game: &'a dyn Game,
    /// `None` for a loaded game, because only the game itself knows its seed.
    pub seed: Option<Seed>,
    /// The number of cycles since the game was started or loaded.
    pub cycle: u64,
}

impl Figures<'_> {
    /// Returns the game's table, with seed and cycle columns added in front if it lacks them.
    pub fn table(&self) -> Table {
        let game_table = self.game.figures();
        let (heading, rows) = (game_table.heading(), game_table.rows());
        let seed = self.seed.map(|seed| seed.to_string()).unwrap_or_default();
        let first = [("seed", seed), ("cycle", self.cycle.to_string())].into_iter();
        let (names, values): (Vec<_>, Vec<_>) =
            first.filter(|(name, _)| heading.iter().all(|column| column != name)).unzip();
        let mut table = Table::new(names.into_iter().chain(heading.iter().map(String::as_str)));
        rows.for_each(|row| table.row(Tint::Plain, values.iter().chain(row)));
        table
    }
}

impl Event for Figures<'_> {
    const TOPIC: Topic = Topic::new("shell::figures", Level::Trace);

    fn scene(&self, _: Size) -> Option<Scene> {
        Some(Scene::new().table(self.table()))
    }
}
