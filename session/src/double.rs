//! A double: a copy of a game that plays past acts again, so that their calls can be kept.

use tiltyard_patterns::engine::{GameKind, InPlay, Stage};
use tiltyard_patterns::memento::{Cycle, LeadUp};
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::trace::{Patterns, Tape};

use super::act::Act;
use super::journal::heading_of;
use super::route::Route;

/// A copy of the game on its way from a snapshot to a later moment.
pub(super) struct Double {
    pub game: InPlay,
    pub route: Route,
    pub unseen: Stage,
}

impl Double {
    pub fn new(
        LeadUp { originator, cycle, inputs }: LeadUp<InPlay, Act<'static>>,
        to: Cycle,
    ) -> Self {
        Self { game: originator, route: Route::new(cycle, inputs, to), unseen: Stage::unseen() }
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

pub(super) fn heading_of_start(kind: &GameKind) -> String {
    format!("The start of {}", kind.name)
}
