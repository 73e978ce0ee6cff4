//! Samples for the chart. At full speed a whole war may pass between two frames.

use std::time::Duration;

use serde::Serialize;
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::support::scene::{Gauge, Part};

use super::picture::Ink;
use crate::session::host::Host;
use crate::{Game, Size};

/// A chart needs no more than about this many.
const POINTS: Cycle = 256;

/// A sample of a large game costs as much as a cycle. Unless its samples are cheap, a game plays
/// this many times as long as they take.
const PLAY_PER_SAMPLE: u32 = 40;
const CHEAP: Duration = Duration::from_micros(1500);

#[derive(Serialize)]
pub(super) struct Sample {
    cycle: Cycle,
    /// What each counts, its mark, its tint and its value.
    gauges: Vec<(&'static str, char, Ink, u64)>,
}

#[derive(Default)]
pub(super) struct Sampler {
    /// The time before which no sample is taken.
    rests_until: Duration,
    latest: Option<Cycle>,
}

impl Sampler {
    /// A sample of `game`, if one is due.
    pub fn sample(&mut self, game: &dyn Game, cycle: Cycle, host: &dyn Host) -> Option<Sample> {
        if self.latest.is_some_and(|latest| latest.abs_diff(cycle) <= cycle / POINTS) {
            return None;
        }
        let now = host.now();
        if now < self.rests_until {
            return None;
        }
        let gauge = |Gauge { what, pen: (mark, tint), value }| (what, mark, Ink(tint), value);
        let gauges = Part::gauges(&game.scene(Size::new(1, 1))).map(gauge).collect();
        let cost = host.now().saturating_sub(now);
        // The first is slow in any game, since its code has yet to be compiled.
        if cost > CHEAP && (self.latest.is_some() || cost > 10 * CHEAP) {
            self.rests_until = now + cost * PLAY_PER_SAMPLE;
        }
        self.latest = Some(cycle);
        Some(Sample { cycle, gauges })
    }
}
