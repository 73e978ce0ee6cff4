//! Samples for the chart. At full speed a whole war may pass between two frames.

use std::time::Duration;

use serde::Serialize;
use tiltyard_patterns::Game;
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::support::scene::{Gauge, NO_ROOM, Part};
use tiltyard_session::host::Host;

use super::ink::Ink;

/// A chart needs no more than about this many.
const POINTS: Cycle = 256;

/// A sample of a large game costs as much as a cycle. So a game plays this many times as long as its
/// samples take, once they have used up what it has been allowed in advance.
const PLAY_PER_SAMPLE: u32 = 80;
const ADVANCE: Duration = Duration::from_secs(4);

#[derive(Serialize)]
pub(super) struct Sample {
    cycle: Cycle,
    /// What each counts, its mark, its tint and its value.
    gauges: Vec<(&'static str, char, Ink, u64)>,
}

#[derive(Default)]
pub(super) struct Sampler {
    /// The time by which the samples so far will have been earned.
    earned: Duration,
    /// The cycle of the latest sample, and how long that took.
    latest: Option<(Cycle, Duration)>,
}

impl Sampler {
    /// A sample of `game`, if one is due.
    pub fn sample(&mut self, game: &dyn Game, cycle: Cycle, host: &dyn Host) -> Option<Sample> {
        let gap = if game.is_over() { 0 } else { cycle / POINTS };
        if self.latest.is_some_and(|(latest, _)| latest.abs_diff(cycle) <= gap) {
            return None;
        }
        let now = host.now();
        if now + ADVANCE < self.earned && !game.is_over() {
            return None;
        }
        let gauge = |Gauge { what, pen: (mark, tint), value }| (what, mark, Ink(tint), value);
        let gauges = Part::gauges(&game.scene(NO_ROOM)).map(gauge).collect();
        let taken = host.now().saturating_sub(now);
        // One slow sample says little: the machine may have been busy with something else.
        let cost = self.latest.map_or(Duration::ZERO, |(_, before)| before.min(taken));
        self.earned = self.earned.max(now) + cost * PLAY_PER_SAMPLE;
        self.latest = Some((cycle, taken));
        Some(Sample { cycle, gauges })
    }
}
