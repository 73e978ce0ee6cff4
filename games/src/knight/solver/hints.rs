//! Answers the commands `hint` and `solve`.

use derive_more::Display;
use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Extension, impl_event, text};

use super::{Plan, PlannedAttack};
use crate::knight::board::attack::{self, Attack};
use crate::knight::board::coins::Coins;
use crate::knight::board::{Board, Field};

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Hints {
    /// Stored so that a later hint is never worse than an earlier solution.
    last_plan: Vec<PlannedAttack>,
    #[serde(skip)]
    hinted_board: Option<Board>,
}

impl Hints {
    /// Emits the commands for the next attack of a cheap plan.
    pub fn hint(&mut self, field: &Field, attacks: &[Attack], bus: &mut Bus) {
        if let Some((plan, _)) = self.find_plan(field, attacks, bus) {
            bus.emit(|| Hint { commands: plan.commands.first().cloned().unwrap_or_default() });
            self.hinted_board = Some(field.board.clone());
        }
    }

    /// Emits the commands for a whole plan.
    pub fn solve(&mut self, field: &Field, attacks: &[Attack], bus: &mut Bus) {
        if let Some((plan, proved)) = self.find_plan(field, attacks, bus) {
            bus.emit(|| Solution { commands: plan.commands.join(" "), cost: plan.cost, proved });
        }
    }

    /// Returns the attack of the last hint, unless `board` has changed since then.
    pub fn hinted_attack(&self, board: &Board) -> Option<PlannedAttack> {
        self.last_plan.first().copied().filter(|_| self.hinted_board.as_ref() == Some(board))
    }

    /// Returns a plan and whether it is proved cheapest. Emits [`Unsolved`] if none is found.
    fn find_plan(
        &mut self,
        field: &Field,
        attacks: &[Attack],
        bus: &mut Bus,
    ) -> Option<(Plan, bool)> {
        self.hinted_board = None;
        let answer = super::solve(field, attacks, &self.last_plan);
        let Some(plan) = answer.best else {
            bus.because(|| {
                "No sequence of attacks that the solver tried kills every enemy.".into()
            });
            bus.emit(|| Unsolved { proved: answer.is_proved });
            return None;
        };
        self.last_plan.clone_from(&plan.attacks);
        bus.because(|| {
            let (cost, count) = (plan.cost, text::counted(plan.attacks.len(), "attack"));
            let first = plan.attacks.first().and_then(|PlannedAttack { from, letter }| {
                let attack = attack::with_letter(attacks, *letter)?;
                let (name, at, facing) = (attack.name(), from.at, from.facing);
                Some(format!(", and it starts with the {name} from {at}, facing {facing}"))
            });
            let first = first.unwrap_or_default();
            format!("The cheapest plan that the solver found has {count} and costs {cost}{first}.")
        });
        Some((plan, answer.is_proved))
    }
}

/// Describes how good the solver's cost is known to be.
pub fn quality(is_proved: bool) -> &'static str {
    if is_proved { "cheapest possible" } else { "best found" }
}

#[derive(Display, Serialize)]
#[display("Solution: {commands}\nCost: {cost} ({})", quality(*proved))]
struct Solution {
    commands: String,
    cost: Coins,
    proved: bool,
}

impl_event!(Solution, "knight::solution", Info);

#[derive(Display, Serialize)]
#[display("{}", if *proved { "No solution." } else { "No solution found." })]
struct Unsolved {
    proved: bool,
}

impl_event!(Unsolved, "knight::unsolved", Info);

#[derive(Display, Serialize)]
#[display("Hint: {commands}")]
struct Hint {
    commands: String,
}

impl_event!(Hint, "knight::hint", Info);
