//! The events of moves, levels and the history. Scripts rely on their topics and fields.
//!
//! The events of scores, puzzles and hints are defined in those modules.

use std::fmt::{self, Display};

use derive_more::Display;
use serde::Serialize;
use tiltyard_patterns::{
    Bus, Direction, Event, Extension, Level, News, Position, Scene, Seed, Size, Tint, Topic,
    impl_event, text,
};

use super::board::attack::Attack;
use super::board::coins::Coins;
use super::board::generator::Difficulty;
use super::board::{Field, Hit, Pose};

#[derive(Serialize)]
pub struct Attacked<'a> {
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

/// Explains what an attack did. `field` is the state after it.
pub fn attack_cause(attack: &Attack, Field { board, knight }: &Field, hits: &[Hit]) -> String {
    let Pose { at, facing } = knight;
    let describe = |hit: &Hit| {
        let result = match board.size().shift(hit.at, facing.delta()) {
            _ if hit.kills() => "so he died".into(),
            _ if hit.pushes() => format!("and he was pushed to {}", hit.to),
            _ if attack.push_distance() == 0 => "and this attack does not push".into(),
            Some(behind) => format!("but he stayed because {behind} is not free"),
            None => "but he stayed because the edge is behind him".into(),
        };
        let left = hit.remaining.health();
        format!("the enemy at {}, whose health fell from {} to {left}, {result}", hit.at, left + 1)
    };
    let cells: Vec<_> = board.struck_cells(*knight, attack).map(|at| at.to_string()).collect();
    let reached = match (hits, &cells[..]) {
        ([], []) => "no cell, because attacks do not wrap around the edges".into(),
        ([], cells) => format!("{}, where there was no enemy", cells.join(" and ")),
        _ => hits.iter().map(describe).collect::<Vec<_>>().join("; and "),
    };
    format!(
        "The knight was at {at} and faced {facing}, so the {} reached {reached}.",
        attack.name()
    )
}

impl_event!(Attacked<'_>, "knight::attacked", Info);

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

#[derive(Display, Serialize)]
#[display("The knight sets out. Difficulty: {difficulty}. Seed: {seed}")]
pub struct Started {
    pub seed: Seed,
    pub difficulty: Difficulty,
}

impl_event!(Started, "knight::started", Info);

#[derive(Display, Serialize)]
#[display("A board of {size} with {enemies} {}.", if *enemies == 1 { "enemy" } else { "enemies" })]
pub struct LevelStarted {
    pub size: Size,
    pub enemies: usize,
}

impl_event!(LevelStarted, "knight::level_started", Info, |_| Tint::Strong);

#[derive(Display, Serialize)]
#[display("He turns {facing}.")]
pub struct Turned {
    pub facing: Direction,
}

impl_event!(Turned, "knight::turned", Debug);

#[derive(Display, Serialize)]
#[display("He walks from {from} to {at} for {cost}.")]
pub struct Moved {
    pub from: Position,
    pub at: Position,
    pub cost: Coins,
}

impl_event!(Moved, "knight::moved", Debug);

#[derive(Display, Serialize)]
#[display("Blocked: an {by} at {at} is in the way {facing}.")]
pub struct Blocked {
    pub facing: Direction,
    pub at: Position,
    pub by: &'static str,
}

impl Blocked {
    /// Emits this event, with its cause.
    #[track_caller]
    pub fn emit(self, bus: &mut Bus) {
        let Self { facing, at, by } = self;
        bus.because(|| {
            format!(
                "Every cell of a walk must be free, but {at} has an {by}, so the knight only \
                 turned {facing}."
            )
        });
        bus.emit(|| self);
    }
}

impl_event!(Blocked, "knight::blocked", Info, |_| Tint::Bad);

#[derive(Display, Serialize)]
#[display("Undone: {command}")]
pub struct Undone {
    pub command: String,
}

impl_event!(Undone, "knight::undone", Info);

#[derive(Display, Serialize)]
#[display("Redone: {command}")]
pub struct Redone {
    pub command: String,
}

impl_event!(Redone, "knight::redone", Info);

#[derive(Display, Serialize)]
#[display("Level cleared: {cost} (par {par})")]
pub struct LevelCleared<'a> {
    pub size: Size,
    pub cost: Coins,
    pub par: Coins,
    /// The cleared board, if the next level is about to replace it.
    #[serde(skip)]
    pub replaced_field: Option<&'a Field>,
}

impl Event for LevelCleared<'_> {
    const TOPIC: Topic = Topic::new("knight::level_cleared", Level::Info);

    fn tint(&self) -> Tint {
        Tint::Good
    }

    fn news(&self) -> News {
        let Self { cost, par, replaced_field: Some(field), .. } = *self else {
            return News::Line(self.to_string());
        };
        News::Milestone(
            Scene::new()
                .tinted_line("Level cleared", Tint::Strong)
                .line(format_args!("Spent {cost}   Par {par}"))
                .grid(field.grid())
                .tinted_line(format_args!("You are {}.", cost.compare_to_par(par)), Tint::Good),
        )
    }
}

#[derive(Serialize)]
pub struct Restarted {
    pub commands: usize,
}

impl_event!(Restarted, "knight::restarted", Info);

impl Display for Restarted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.commands == 0 {
            return f.write_str("This is the level's start.");
        }
        write!(f, "Back at the level's start: {} undone.", text::counted(self.commands, "command"))
    }
}

#[derive(Serialize)]
pub struct SeedShown {
    pub seed: Option<Seed>,
}

impl_event!(SeedShown, "knight::seed", Info);

impl Display for SeedShown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seed {
            Some(seed) => write!(f, "Seed: {seed}"),
            None => f.write_str("This board was not generated, so it has no seed."),
        }
    }
}

#[derive(Serialize)]
pub struct HistoryListed {
    pub commands: Vec<String>,
}

impl_event!(HistoryListed, "knight::history", Info);

impl Display for HistoryListed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.commands.is_empty() {
            return f.write_str("No commands yet.");
        }
        f.write_str(&self.commands.join("\n"))
    }
}
