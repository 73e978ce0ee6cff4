//! What the knight's game tells. The names and fields are a promise to scripts.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::{Direction, Event, Level, News, Position, Seed, Size, Tint, Topic, text};

use super::board::{Field, Hit};
use super::coins::Coins;
use super::generator::Difficulty;
use super::picture;

#[derive(Serialize)]
pub(super) struct Attacked<'a> {
    attack: &'a str,
    cost: Coins,
    struck: Vec<Position>,
    killed: Vec<Position>,
    pushed: Vec<Pushed>,
}

#[derive(Serialize)]
struct Pushed {
    from: Position,
    to: Position,
}

impl<'a> Attacked<'a> {
    pub fn new(attack: &'a str, cost: Coins, hits: &[Hit]) -> Self {
        let pushed = hits.iter().filter(|hit| hit.pushes());
        Self {
            attack,
            cost,
            struck: hits.iter().map(|hit| hit.at).collect(),
            killed: hits.iter().filter(|hit| hit.kills()).map(|hit| hit.at).collect(),
            pushed: pushed.map(|hit| Pushed { from: hit.at, to: hit.to }).collect(),
        }
    }
}

impl Event for Attacked<'_> {
    const TOPIC: Topic = Topic::new("knight::attacked", Level::Info);
}

impl Display for Attacked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { attack, cost, .. } = self;
        if self.struck.is_empty() {
            return write!(f, "The {attack} strikes nobody and costs nothing.");
        }
        let [struck, killed, pushed] = [self.struck.len(), self.killed.len(), self.pushed.len()];
        write!(
            f,
            "The {attack} strikes {struck}, kills {killed}, pushes {pushed} and costs {cost}."
        )
    }
}

#[derive(Serialize)]
pub(super) struct Started {
    pub seed: Seed,
    pub difficulty: Difficulty,
}

impl Event for Started {
    const TOPIC: Topic = Topic::new("knight::started", Level::Info);
}

impl Display for Started {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The knight sets out. Difficulty: {}. Seed: {}", self.difficulty, self.seed)
    }
}

#[derive(Serialize)]
pub(super) struct LevelStarted {
    pub size: Size,
    pub enemies: usize,
}

impl Event for LevelStarted {
    const TOPIC: Topic = Topic::new("knight::level_started", Level::Info);

    fn tint(&self) -> Tint {
        Tint::Strong
    }
}

impl Display for LevelStarted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.enemies == 1 { "enemy" } else { "enemies" };
        write!(f, "A board of {} with {} {noun}.", self.size, self.enemies)
    }
}

#[derive(Serialize)]
pub(super) struct Turned {
    pub facing: Direction,
}

impl Event for Turned {
    const TOPIC: Topic = Topic::new("knight::turned", Level::Debug);
}

impl Display for Turned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "He turns {}.", self.facing)
    }
}

#[derive(Serialize)]
pub(super) struct Moved {
    pub from: Position,
    pub at: Position,
    pub cost: Coins,
}

impl Event for Moved {
    const TOPIC: Topic = Topic::new("knight::moved", Level::Debug);
}

impl Display for Moved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "He walks from {} to {} for {}.", self.from, self.at, self.cost)
    }
}

#[derive(Serialize)]
pub(super) struct Blocked {
    pub facing: Direction,
    pub at: Position,
    pub by: &'static str,
}

impl Event for Blocked {
    const TOPIC: Topic = Topic::new("knight::blocked", Level::Info);

    fn tint(&self) -> Tint {
        Tint::Bad
    }
}

impl Display for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blocked: an {} at {} is in the way {}.", self.by, self.at, self.facing)
    }
}

#[derive(Serialize)]
pub(super) struct Undone {
    pub command: String,
}

impl Event for Undone {
    const TOPIC: Topic = Topic::new("knight::undone", Level::Info);
}

impl Display for Undone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Undone: {}", self.command)
    }
}

#[derive(Serialize)]
pub(super) struct Redone {
    pub command: String,
}

impl Event for Redone {
    const TOPIC: Topic = Topic::new("knight::redone", Level::Info);
}

impl Display for Redone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Redone: {}", self.command)
    }
}

#[derive(Serialize)]
pub(super) struct LevelCleared<'a> {
    pub size: Size,
    pub cost: Coins,
    pub par: Coins,
    /// The board, if another is about to take its place.
    #[serde(skip)]
    pub passing: Option<&'a Field>,
}

impl Event for LevelCleared<'_> {
    const TOPIC: Topic = Topic::new("knight::level_cleared", Level::Info);

    fn tint(&self) -> Tint {
        Tint::Good
    }

    fn news(&self) -> News {
        match self.passing {
            Some(field) => News::Milestone(picture::cleared(field, self.cost, self.par)),
            None => News::Line(self.to_string()),
        }
    }
}

impl Display for LevelCleared<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level cleared: {} (par {})", self.cost, self.par)
    }
}

#[derive(Serialize)]
pub(super) struct Restarted {
    pub commands: usize,
}

impl Event for Restarted {
    const TOPIC: Topic = Topic::new("knight::restarted", Level::Info);
}

impl Display for Restarted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.commands {
            0 => f.write_str("This is the level's start."),
            some => {
                write!(f, "Back at the level's start: {} undone.", text::counted(some, "command"))
            }
        }
    }
}

#[derive(Serialize)]
pub(super) struct SeedTold {
    pub seed: Option<Seed>,
}

impl Event for SeedTold {
    const TOPIC: Topic = Topic::new("knight::seed", Level::Info);
}

impl Display for SeedTold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seed {
            Some(seed) => write!(f, "Seed: {seed}"),
            None => f.write_str("This board was given, so it has no seed."),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Listed {
    pub commands: Vec<String>,
}

impl Event for Listed {
    const TOPIC: Topic = Topic::new("knight::history", Level::Info);
}

impl Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.commands.is_empty() {
            return f.write_str("No commands yet.");
        }
        f.write_str(&self.commands.join("\n"))
    }
}
