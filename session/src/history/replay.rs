//! Replaying: producing a game's recorded actions again, in their original order.

use std::collections::VecDeque;

use tiltyard_patterns::engine::{Environment, GameInstance};
use tiltyard_patterns::memento::{Cycle, ReplayStart};

use super::Action;
use crate::host::Progress;

/// The actions that lead from one moment of a game to a later one.
///
/// Only inputs are stored. The steps between them are computed from the inputs' cycle numbers.
#[derive(Default)]
pub(crate) struct Replay {
    /// The remaining inputs, each with the cycle in which it was played.
    inputs: VecDeque<(Cycle, Action<'static>)>,
    first_cycle: Cycle,
    cycle: Cycle,
    last_cycle: Cycle,
    /// The game to apply the actions to. `None` if they are for the real game.
    pub copy: Option<GameCopy>,
}

impl Replay {
    pub fn new(
        first_cycle: Cycle,
        inputs: Vec<(Cycle, Action<'static>)>,
        last_cycle: Cycle,
    ) -> Self {
        Self { inputs: inputs.into(), first_cycle, cycle: first_cycle, last_cycle, copy: None }
    }

    pub fn on_copy(start: ReplayStart<GameInstance, Action<'static>>, last_cycle: Cycle) -> Self {
        let copy = GameCopy { game: start.originator, env: Environment::silent() };
        Self { copy: Some(copy), ..Self::new(start.cycle, start.inputs, last_cycle) }
    }

    /// Applies `action` to the copy. An error is ignored, because it was reported the first time.
    pub fn apply_to_copy(&mut self, action: &Action<'_>) {
        if let Some(GameCopy { game, env }) = &mut self.copy {
            _ = action.apply(game, env);
        }
    }

    /// Returns the next input of the current cycle or, if there is none, the step that ends it.
    pub fn next_action(&mut self) -> Option<Action<'static>> {
        if self.is_finished() {
            return None;
        }
        if let Some((_, input)) = self.inputs.pop_front_if(|(cycle, _)| *cycle == self.cycle) {
            return Some(input);
        }
        self.cycle += 1;
        Some(Action::Step)
    }

    /// Discards the remaining actions.
    pub fn stop(&mut self) {
        *self = Self::default();
    }

    /// Returns `None` if the replay is finished.
    pub fn progress(&self) -> Option<Progress> {
        let total = self.last_cycle.checked_sub(self.first_cycle).filter(|&total| total > 0);
        (!self.is_finished()).then_some(Progress { cycles: self.cycle - self.first_cycle, total })
    }

    pub fn is_finished(&self) -> bool {
        self.is_in_last_cycle() && self.inputs.is_empty()
    }

    pub fn is_in_last_cycle(&self) -> bool {
        self.cycle >= self.last_cycle
    }

    pub fn cycle(&self) -> Cycle {
        self.cycle
    }

    pub fn inputs_left(&self) -> usize {
        self.inputs.len()
    }
}

/// A copy of a game to replay on. Its environment has no observers, so no event is shown twice.
pub(crate) struct GameCopy {
    pub game: GameInstance,
    pub env: Environment,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_of_only_inputs_has_no_cycle_total() {
        let replay = Replay::new(5, vec![(5, Action::Undo(1))], 5);
        assert_eq!(replay.progress(), Some(Progress { cycles: 0, total: None }));
    }
}
