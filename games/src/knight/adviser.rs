//! The adviser, who answers `hint` and `solve`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Event, Level, Topic};

use super::board::Board;
use super::coins::Coins;
use super::quest::Quest;
use super::solver::{self, Blow, Plan};

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Adviser {
    /// The latest plan, kept so that a later hint is never worse than an earlier promise.
    blows: Vec<Blow>,
    /// The board for which a hint was last given.
    #[serde(skip)]
    hinted: Option<Board>,
}

impl Adviser {
    pub fn hint(&mut self, quest: &Quest, bus: &mut Bus) {
        if let Some((plan, _)) = self.plan(quest, bus) {
            bus.emit(|| Hint { commands: plan.legs.first().cloned().unwrap_or_default() });
            self.hinted = Some(quest.field.board.clone());
        }
    }

    pub fn solve(&mut self, quest: &Quest, bus: &mut Bus) {
        if let Some((Plan { legs, cost, .. }, proved)) = self.plan(quest, bus) {
            bus.emit(|| Solution { commands: legs.join(" "), cost, proved });
        }
    }

    /// The blow of the latest hint, for as long as the `board` stands as it did then.
    pub fn hinted_blow(&self, board: &Board) -> Option<Blow> {
        self.blows.first().copied().filter(|_| self.hinted.as_ref() == Some(board))
    }

    /// A plan from here, and whether it is the cheapest. If there is none, that is told.
    fn plan(&mut self, quest: &Quest, bus: &mut Bus) -> Option<(Plan, bool)> {
        self.hinted = None;
        let answer = solver::solve(&quest.field, &quest.arsenal, &self.blows);
        match &answer.best {
            Some(plan) => self.blows.clone_from(&plan.blows),
            None => bus.emit(|| Unsolved { proved: answer.is_proved }),
        }
        Some((answer.best?, answer.is_proved))
    }
}

/// What is said of a cost that the solver has found.
pub(super) fn verdict(is_proved: bool) -> &'static str {
    if is_proved { "cheapest possible" } else { "best found" }
}

#[derive(Serialize)]
struct Solution {
    commands: String,
    cost: Coins,
    proved: bool,
}

impl Event for Solution {
    const TOPIC: Topic = Topic::new("knight::solution", Level::Info);
}

impl Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution: {}\nCost: {} ({})", self.commands, self.cost, verdict(self.proved))
    }
}

#[derive(Serialize)]
struct Unsolved {
    proved: bool,
}

impl Event for Unsolved {
    const TOPIC: Topic = Topic::new("knight::unsolved", Level::Info);
}

impl Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.proved { "No solution." } else { "No solution found." })
    }
}

#[derive(Serialize)]
struct Hint {
    commands: String,
}

impl Event for Hint {
    const TOPIC: Topic = Topic::new("knight::hint", Level::Info);
}

impl Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hint: {}", self.commands)
    }
}
