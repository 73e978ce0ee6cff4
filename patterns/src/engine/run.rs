//! A run of cycles. Prompts, the full screen and experiments all count theirs here.

use super::game::Game;

/// Up to a number of cycles, or fewer if the game ends.
#[derive(Debug, Clone, Copy)]
pub struct Run {
    done: u64,
    limit: u64,
}

impl Run {
    /// A run that has not begun.
    pub fn up_to(limit: u64) -> Self {
        Self { done: 0, limit }
    }

    /// Whether `game` is to run no more cycles.
    #[inline]
    pub fn is_finished(&self, game: &dyn Game) -> bool {
        self.done == self.limit || game.is_over()
    }

    /// Counts the next cycle, if one is due. Says whether it is.
    #[inline]
    pub fn next_cycle(&mut self, game: &dyn Game) -> bool {
        let is_due = !self.is_finished(game);
        self.done += u64::from(is_due);
        is_due
    }

    /// The cycles so far.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The most cycles that it takes.
    pub fn limit(&self) -> u64 {
        self.limit
    }
}
