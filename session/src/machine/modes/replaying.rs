//! The mode that replays recorded actions, one per tick. Its [`Goal`] decides what the replay is
//! for: rewinding, following a link, or finding the calls that an earlier action made.

mod calls;

use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::{Game, Pattern, Problem, text};

use super::{Destination, Mode, Transition};
use crate::history::{Action, GameCopy, Playthrough, Recording, Replay};
use crate::host::{Input, Wait};
use crate::machine::SharedState;
use crate::xray::{CallLog, memento};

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
    /// Takes the active game back by `requested` cycles, or as far as its recording allows.
    pub fn rewind(requested: Cycle, shared: &mut SharedState<'_>) -> Result<Self, Problem> {
        let game = shared.world.require_active()?;
        game.kind.require_cycles()?;
        let cannot_rewind = |cause| Problem::new(format!("cannot rewind this game: {cause}"));
        let recording = shared.recordings.get(game);
        let earliest = recording.earliest_cycle().map_err(cannot_rewind)?;
        let cycles = requested.min(recording.cycle() - earliest);
        let limit = (cycles < requested).then_some(match earliest {
            0 => "the start, where the game began or was loaded",
            _ => "the start of what the timeline has room for",
        });
        let (replay, recording) = if cycles == 0 {
            (Replay::default(), Recording::default())
        } else {
            let target = recording.cycle() - cycles;
            let branch = recording.branch(game, target).map_err(cannot_rewind)?;
            shared.output.trace(Pattern::Memento, || memento::branch(game, target));
            branch
        };
        Ok(Self { replay, goal: Box::new(Rewind { recording, cycles, limit }) })
    }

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

/// Replays on a copy of the game, which replaces the real game only when the replay is complete.
struct Rewind {
    /// The recording of the copy.
    recording: Recording,
    cycles: Cycle,
    /// What prevented the rewind from going as far as requested.
    limit: Option<&'static str>,
}

impl Goal for Rewind {
    fn apply(&mut self, action: Action<'_>, replay: &mut Replay, shared: &mut SharedState<'_>) {
        let Some(GameCopy { game, env }) = &mut replay.copy else { return };
        // Taking snapshots along the way keeps the next rewind short.
        self.recording.snapshot_if_due(game, shared.host);
        _ = self.recording.record(&action, game, shared.host, |game| action.apply(game, env));
    }

    fn finish(&mut self, replay: &mut Replay, shared: &mut SharedState<'_>) -> Transition {
        if let Some(GameCopy { game, .. }) = replay.copy.take() {
            let status = game.game.status();
            shared.output.trace(Pattern::Memento, || memento::insert(&game));
            // `calls` should now show the cycle that led here, and not the lines that followed it.
            self.recording.recent_inputs = 0;
            shared.recordings.insert(game.name, std::mem::take(&mut self.recording));
            shared.world.insert(game);
            shared.set_restore_point();
            shared.output.with_call_log(CallLog::mark_action);
            // In full screen, the host redraws the game.
            if !shared.output.display_options().is_full_screen {
                shared.with_game(Game::show);
            }
            let cycles = text::counted(self.cycles, "cycle");
            shared.output.say(format_args!("Rewound {cycles}: {status}."));
        }
        if let Some(limit) = self.limit {
            shared.output.say(format_args!("Stopped at {limit}."));
        }
        Transition::Return
    }

    fn cancel(&mut self, shared: &mut SharedState<'_>) -> Transition {
        shared.output.say("Not rewound; the game is where it was.");
        Transition::Return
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
