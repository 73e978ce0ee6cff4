//! The score, and the events that report it during the game and at its end.
//!
//! The score compares each level's cost with its par. It is computed from the history, not saved.

use std::fmt::{self, Display};

use derive_more::Display;
use serde::{Deserialize, Serialize};
use tiltyard_patterns::{
    Event, History, Level, Problem, Scene, Seed, Size, Table, Tint, Topic, impl_event, text,
};

use super::board::coins::Coins;
use super::moves::Move;
use super::quest::Quest;
use super::solver::hints;

/// The kinds of help that the player has used. These flags are saved, and undo does not reset them.
#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
pub struct HelpUsed {
    pub undo: bool,
    pub hint: bool,
    pub solve: bool,
}

impl HelpUsed {
    pub fn used_solver(self) -> bool {
        self.hint || self.solve
    }
}

/// A level that the player has reached.
pub struct PlayedLevel {
    size: Size,
    /// The money spent on the game before this level.
    spent_before: Coins,
    pub commands: usize,
}

/// Replays the history, and returns every level so far. The current level is last.
pub fn played_levels(
    quest: &Quest,
    history: &History<dyn Move, Quest>,
) -> Result<Vec<PlayedLevel>, Problem> {
    let new_level = |Quest { field, spent, .. }: &Quest| PlayedLevel {
        size: field.board.size(),
        spent_before: spent.game.saturating_sub(spent.level),
        commands: 0,
    };
    let (mut earlier, mut current) = (Vec::new(), new_level(&history.unwind(quest)?));
    history.replay(quest, |_, after| {
        current.commands += 1;
        if after.field.board.size() != current.size {
            earlier.push(std::mem::replace(&mut current, new_level(after)));
        }
    })?;
    earlier.push(current);
    Ok(earlier)
}

/// The answer to `score`.
#[derive(Serialize)]
pub struct Score {
    seed: Option<Seed>,
    levels: Vec<LevelScore>,
    #[serde(skip)]
    totals: Option<Totals>,
}

#[derive(Serialize)]
struct LevelScore {
    size: Size,
    cost: Coins,
    par: Option<Coins>,
    cleared: bool,
}

/// The sums over all cleared levels.
#[derive(Clone, Copy, Display, Serialize)]
#[display(
    "{} cleared for {cost}, where par is {par}: {}.",
    text::counted(levels, "level"),
    cost.compare_to_par(*par)
)]
pub struct Totals {
    levels: usize,
    cost: Coins,
    par: Coins,
}

/// Returns the size and the cost of each level.
fn costs(played: &[PlayedLevel], quest: &Quest) -> impl Iterator<Item = (Size, Coins)> {
    let ends = played.iter().skip(1).map(|next| next.spent_before).chain([quest.spent.game]);
    played.iter().zip(ends).map(|(level, end)| (level.size, end.saturating_sub(level.spent_before)))
}

impl Totals {
    /// Returns `None` if no level is cleared yet.
    pub fn new(played: &[PlayedLevel], quest: &Quest) -> Option<Self> {
        let mut totals = Self { levels: 0, cost: Coins::default(), par: Coins::default() };
        for (size, cost) in costs(played, quest).filter(|&(size, _)| quest.has_cleared(size)) {
            totals.levels += 1;
            totals.cost += cost;
            totals.par += quest.par_or(size, cost);
        }
        (totals.levels > 0).then_some(totals)
    }
}

impl Score {
    pub fn new(played: &[PlayedLevel], quest: &Quest) -> Self {
        let levels = costs(played, quest).map(|(size, cost)| LevelScore {
            size,
            cost,
            par: quest.par(size).map(|par| par.cost),
            cleared: quest.has_cleared(size),
        });
        let (seed, totals) = (quest.levels.seed(), Totals::new(played, quest));
        Self { seed, levels: levels.collect(), totals }
    }
}

impl Event for Score {
    const TOPIC: Topic = Topic::new("knight::score", Level::Info);

    fn scene(&self, _: Size) -> Option<Scene> {
        let mut table = Table::new(["level", "board", "spent", "par", ""]);
        for (&LevelScore { size, cost, par, cleared }, number) in self.levels.iter().zip(1..) {
            let comparison =
                if cleared { cost.compare_to_par(par.unwrap_or(cost)) } else { "so far".into() };
            let par = par.map(|par| par.to_string()).unwrap_or_default();
            let cells: [&dyn Display; 5] = [&number, &size, &cost, &par, &comparison];
            table.row(Tint::Plain, cells);
        }
        let mut scene = Scene::new().table(table).tinted_line(self, Tint::Strong);
        if let Some(seed) = self.seed {
            scene = scene.line(format_args!("Seed: {seed}"));
        }
        Some(scene)
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.totals {
            Some(totals) => totals.fmt(f),
            None => f.write_str("No level is cleared yet."),
        }
    }
}

/// The answer to `par`.
#[derive(Serialize)]
pub struct ParShown {
    par: Option<Coins>,
    proved: bool,
    spent: Coins,
}

impl ParShown {
    pub fn new(quest: &Quest) -> Self {
        let (par, spent) = (quest.par(quest.field.board.size()), quest.spent.level);
        Self { par: par.map(|par| par.cost), proved: par.is_some_and(|par| par.is_proved), spent }
    }
}

impl_event!(ParShown, "knight::par", Info);

impl Display for ParShown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(par) = self.par else {
            return f.write_str("This board has no par, because no solution was found.");
        };
        let quality = hints::quality(self.proved);
        write!(f, "Par: {par} ({quality}). Spent on this level: {}", self.spent)
    }
}

/// The game or the puzzle was won, or was ended with `X`.
#[derive(Serialize)]
pub struct Ended {
    pub won: bool,
    pub spent: Coins,
    #[serde(rename = "marks")]
    pub help_used: HelpUsed,
    #[serde(rename = "standing")]
    pub totals: Option<Totals>,
}

impl_event!(Ended, "knight::ended", Summary, |_| Tint::Strong);

impl Display for Ended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(totals) = self.totals {
            writeln!(f, "{totals}")?;
        }
        if self.won {
            f.write_str("Victory! The last board is clear.\n")?;
        }
        PlayerQuit { spent: self.spent, help_used: self.help_used }.fmt(f)
    }
}

/// The player quit, and this is the total so far.
#[derive(Serialize)]
pub struct PlayerQuit {
    pub spent: Coins,
    #[serde(rename = "marks")]
    pub help_used: HelpUsed,
}

impl_event!(PlayerQuit, "knight::left", Summary, |_| Tint::Strong);

impl Display for PlayerQuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Total money spent: {}", self.spent)?;
        let HelpUsed { undo, hint, solve } = self.help_used;
        let kinds = [(undo, "undo"), (hint, "hints"), (solve, "solve")];
        let used: Vec<_> = kinds.iter().filter(|(used, _)| *used).map(|(_, name)| *name).collect();
        if used.is_empty() { Ok(()) } else { write!(f, "\nHelp used: {}", used.join(", ")) }
    }
}
