//! The mode that replays recorded actions, one per tick. Its [`Goal`] decides what the replay is
//! for: rewinding, following a link, or finding the calls that an earlier action made.

mod calls;
mod rewind;

use tiltyard_patterns::{Game, text};

use super::{Destination, Mode, Transition};
use crate::history::{Action, Playthrough, Replay};
use crate::host::{Input, Wait};
use crate::state_machine::SharedState;

pub use self::calls::latest_calls;

pub struct Replaying {
    replay: Replay,
    goal: Box<dyn Goal>,
}

/// The purpose of a replay.
trait Goal {
    /// Applies `action`, which has just been taken from `replay`. Any error is ignored, because it
    /// was reported when the action was first played.
    fn apply(&mut self, action: Action<'_>, replay: &mut Replay, shared: &mut SharedState<'_>);

    /// Called after the last action.
    fn finish(&mut self, replay: &mut Replay, shared: &mut SharedState<'_>) -> Transition;

    /// Called instead of `finish` if the player interrupts the replay.
    fn cancel(&mut self, shared: &mut SharedState<'_>) -> Transition;
}

impl Mode for Replaying {
    fn waits_for(&self, _: &SharedState<'_>) -> Wait {
        Wait::Tick(self.replay.progress())
    }

    fn handle_input(&mut self, input: Input<'_>, shared: &mut SharedState<'_>) -> Transition {
        match input {
            Input::Tick => match self.replay.next_action() {
                Some(action) => self.goal.apply(action, &mut self.replay, shared),
                None => return self.goal.finish(&mut self.replay, shared),
            },
            Input::Interrupt => return self.goal.cancel(shared),
            _ => {}
        }
        Transition::Stay
    }
}

impl Replaying {
    /// Plays `playthrough` on the active game, which must have just been started from it.
    pub fn follow_link(playthrough: Playthrough, shared: &mut SharedState<'_>) -> Self {
        // The moves may be someone else's, so they must not set a best score.
        if let Some(best_scores) =
            shared.world.active_mut().and_then(|active| active.game.best_scores())
        {
            best_scores.is_temporary = true;
        }
        let replay = Replay::new(0, playthrough.inputs, playthrough.cycles);
        Self { replay, goal: Box::new(FollowLink) }
    }
}

/// Replays on the real game, so observers receive its events and the actions are recorded.
struct FollowLink;

impl Goal for FollowLink {
    fn apply(&mut self, action: Action<'_>, replay: &mut Replay, shared: &mut SharedState<'_>) {
        let is_step = matches!(action, Action::Step);
        if is_step && shared.is_game_over() {
            let cycles = text::counted(replay.cycle() - 1, "cycle");
            shared.output.say(format_args!("This game ends after {cycles}, before the link does."));
            replay.stop();
            return;
        }
        _ = shared.perform(action);
        if is_step && shared.is_game_over() {
            shared.with_game(Game::summarise);
        }
    }

    fn finish(&mut self, _: &mut Replay, _: &mut SharedState<'_>) -> Transition {
        Transition::Goto(Destination::Game)
    }

    fn cancel(&mut self, _: &mut SharedState<'_>) -> Transition {
        Transition::Goto(Destination::Game)
    }
}
