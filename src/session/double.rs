//! A double: a copy of a game that plays past acts again, so that their calls can be kept.

use tiltyard_patterns::engine::{InPlay, Stage};
use tiltyard_patterns::memento::{Cycle, LeadUp};
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::trace::{Patterns, Tape};

use super::act::{Act, Pending};
use super::journal::heading_of;
use super::protocol::Progress;
use super::timelines::Way;

/// A copy of the game on its way from a snapshot to a later moment.
pub(super) struct Double {
    pub game: InPlay,
    from: Cycle,
    cycle: Cycle,
    now: Cycle,
    pub inputs: Pending,
    /// How many of the last inputs are recent.
    fresh: usize,
    pub unseen: Stage,
}

impl Double {
    pub fn new(lead_up: Way, now: Cycle, fresh: usize) -> Self {
        let LeadUp { originator: game, cycle, inputs } = lead_up;
        let (inputs, unseen) = (Pending(inputs.into()), Stage::unseen());
        Self { game, from: cycle, cycle, now, inputs, fresh, unseen }
    }

    pub fn progress(&self) -> Option<Progress> {
        let progress =
            Progress { cycles: self.cycle - self.from, total: Some(self.now - self.from) };
        (self.cycle < self.now || !self.inputs.0.is_empty()).then_some(progress)
    }

    /// Also says whether that act is recent: the last cycle, or one of the last inputs.
    pub fn next_act(&mut self) -> (Act<'static>, bool) {
        match self.inputs.next_in(self.cycle) {
            Act::Step => {
                self.cycle += 1;
                (Act::Step, self.cycle == self.now)
            }
            input => (input, self.inputs.0.len() < self.fresh),
        }
    }
}

/// Lets `play` use the real stage, so that the real observers are asked what they want.
pub(super) fn rehearse<T>(
    patterns: Patterns,
    stage: &mut Stage,
    play: impl FnOnce(&mut Stage) -> T,
) -> (Tape, T) {
    stage.bus.begin_rehearsal(patterns);
    let result = play(stage);
    (stage.bus.end_rehearsal(), result)
}

pub(super) fn heading(act: &Act<'_>, game: &InPlay) -> String {
    match act {
        Act::Step => format!("The cycle that led to: {}", game.game.status()),
        Act::Play(line) => heading_of(line),
        Act::Feed(reading, _) => format!("Line {} of {}", reading.line, reading.file),
        Act::Undo(_) => heading_of("undo"),
        Act::Redo(_) => heading_of("redo"),
    }
}
