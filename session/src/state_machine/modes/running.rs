//! The mode that runs a game for some cycles, one per tick, and shows them as text.

use tiltyard_patterns::engine::CycleCounter;
use tiltyard_patterns::{Cycles, Game, Level, Problem, text};

use super::{Mode, Transition};
use crate::host::{Input, Progress, Wait};
use crate::state_machine::SharedState;

pub struct Running {
    cycles: Cycles,
    run: CycleCounter,
    is_batch: bool,
    /// The text level to restore after the run.
    text_level: Option<Level>,
}

impl Running {
    pub fn new(cycles: Cycles, is_batch: bool, shared: &SharedState<'_>) -> Self {
        let (run, text_level) =
            (shared.preferences.run(cycles), shared.output.display_options().text);
        Self { cycles, run, is_batch, text_level }
    }

    /// Returns whether the state is shown after the cycle that has just run.
    fn shows_state_now(&self, shared: &SharedState<'_>) -> bool {
        let done = self.run.done();
        done > 0 && shared.preferences.show_every.is_some_and(|every| done % every == 0)
    }

    fn finish(&self, shared: &mut SharedState<'_>) {
        if !self.shows_state_now(shared) {
            shared.with_game(Game::show);
        }
        if shared.is_game_over() || self.is_batch || shared.preferences.is_quiet {
            shared.with_game(Game::summarise);
        }
        shared.output.set_text_level(self.text_level);
    }

    /// Ends the run. If the game is not over, it reports the `reason` for stopping.
    fn stop(&self, reason: Option<&str>, shared: &mut SharedState<'_>) -> Transition {
        self.finish(shared);
        if let Some(reason) = reason.filter(|_| !shared.is_game_over()) {
            let done = text::counted(self.run.done(), "cycle");
            let message = format!("Stopped by {reason} after {done}; the game has not ended.");
            if self.text_level == Some(Level::Info) {
                shared.output.say(message);
            } else {
                shared.output.warn(&Problem::new(message));
            }
        }
        Transition::Return
    }
}

impl Mode for Running {
    fn enter(&mut self, shared: &mut SharedState<'_>) -> Transition {
        shared.output.set_text_level(shared.preferences.text_level_in_run(self.text_level));
        Transition::Stay
    }

    fn waits_for(&self, shared: &SharedState<'_>) -> Wait {
        let total = (self.cycles != Cycles::All).then_some(self.run.limit());
        let progress = Progress { cycles: self.run.done(), total };
        Wait::Tick((!shared.is_finished(&self.run)).then_some(progress))
    }

    fn handle_input(&mut self, input: Input<'_>, shared: &mut SharedState<'_>) -> Transition {
        match input {
            Input::Tick if shared.step(&mut self.run) => {
                if self.shows_state_now(shared) {
                    shared.with_game(Game::show);
                }
                Transition::Stay
            }
            Input::Tick => {
                // A game's own setting replaces the built-in flag of the same name.
                let game = shared.world.active();
                let has_flag = game.is_some_and(|game| !game.kind.has_setting("max-cycles"));
                let limit = if has_flag { "--max-cycles" } else { "the cycle limit" };
                self.stop((self.cycles == Cycles::All).then_some(limit), shared)
            }
            Input::Interrupt => self.stop(Some("Ctrl-C"), shared),
            _ => Transition::Stay,
        }
    }

    fn quit(&mut self, shared: &mut SharedState<'_>) {
        self.finish(shared);
    }
}
