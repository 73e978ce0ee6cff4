//! Rewinding a game: restoring a snapshot, and replaying from there to the requested cycle.

use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::{Game, Pattern, Problem, text};

use super::{Goal, Replaying};
use crate::history::{Action, GameCopy, Recording, Replay};
use crate::state_machine::SharedState;
use crate::state_machine::modes::Transition;
use crate::xray::{CallLog, memento};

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
            _ => "the oldest cycle that is still stored",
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
}

/// Replays on a copy of the game, which replaces the real game only when the replay is complete.
struct Rewind {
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
            // `calls` should now show the cycle that led here, and not the lines that followed it.
            self.recording.recent_inputs = 0;
            shared.recordings.insert(game.name, std::mem::take(&mut self.recording));

            shared.output.trace(Pattern::Memento, || memento::insert(&game));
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
        shared.output.say("The rewind was cancelled; the game is unchanged.");
        Transition::Return
    }
}
