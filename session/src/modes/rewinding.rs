//! Rewinding: a copy of the game replays from a snapshot, and takes its place once it is there.

use tiltyard_patterns::{Game, Pattern, Problem, text};

use crate::desk::Desk;
use crate::journal::Journal;
use crate::mementos;
use crate::mode::{Mode, Transition};
use crate::past::Replay;
use crate::protocol::{Input, Wait};

pub struct Rewinding {
    /// `None` if there is no earlier cycle.
    replay: Option<Replay>,
    cycles: u64,
    /// What keeps it from going as far as was asked.
    limit: Option<&'static str>,
}

impl Rewinding {
    pub fn new(asked: u64, desk: &Desk<'_>) -> Result<Self, Problem> {
        let game = desk.world.playing()?;
        game.kind.require_cycles()?;
        let refusal = |cause| Problem::new(format!("cannot rewind this game: {cause}"));
        let (now, start) =
            (desk.timelines.now(game), desk.timelines.earliest(game).map_err(refusal)?);
        let cycles = asked.min(now - start);
        let replay = (cycles > 0).then(|| desk.timelines.replay(game, now - cycles));
        let limit = (cycles < asked).then_some(match start {
            0 => "the start, where the game began or was loaded",
            _ => "the start of what the timeline has room for",
        });
        Ok(Self { replay: replay.transpose().map_err(refusal)?, cycles, limit })
    }

    fn arrive(&mut self, desk: &mut Desk<'_>) {
        if let Some(replay) = self.replay.take() {
            let game = desk.timelines.adopt(replay);
            let status = game.game.status();
            desk.voice.trace(Pattern::Memento, || mementos::insert(&game));
            desk.world.insert(game);
            desk.set_restore_point();
            desk.voice.in_journal(Journal::mark_act);
            // The full screen draws the game by itself.
            if !desk.voice.showing().is_full_screen {
                desk.tell(Game::show);
            }
            desk.voice
                .say(format_args!("Rewound {}: {status}.", text::counted(self.cycles, "cycle")));
        }
        if let Some(limit) = self.limit {
            desk.voice.say(format_args!("Stopped at {limit}."));
        }
    }
}

impl Mode for Rewinding {
    fn enter(&mut self, desk: &mut Desk<'_>) -> Transition {
        if let (Some(game), Some(_)) = (desk.world.active(), &self.replay) {
            let cycle = desk.timelines.now(game) - self.cycles;
            desk.voice.trace(Pattern::Memento, || mementos::branch(game, cycle));
        }
        Transition::Stay
    }

    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        Wait::Tick(self.replay.as_ref().and_then(|replay| replay.route.progress()))
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        match (input, &mut self.replay) {
            (Input::Tick, Some(replay)) if replay.route.progress().is_some() => {
                replay.advance(desk.host);
                return Transition::Stay;
            }
            (Input::Tick, _) => self.arrive(desk),
            (Input::Interrupt, _) => desk.voice.say("Not rewound; the game is where it was."),
            _ => return Transition::Stay,
        }
        Transition::Return
    }
}
