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

/// A sample of a large game costs as much as a cycle. Beyond a little free time, a game plays
/// this many times as long as its samples take.
const PLAY_PER_SAMPLE: u32 = 32;
const FREE_TIME: Duration = Duration::from_millis(25);

#[derive(Serialize)]
pub(super) struct Sample {
    cycle: Cycle,
    /// What each counts, its mark, its tint and its value.
    gauges: Vec<(&'static str, char, Ink, u64)>,
}

pub(super) struct Sampler {
    began: Duration,
    spent: Duration,
    latest: Option<Cycle>,
}

impl Sampler {
    pub fn new(host: &dyn Host) -> Self {
        Self { began: host.now(), spent: Duration::ZERO, latest: None }
    }

    /// A sample of `game`, if one is due.
    pub fn sample(&mut self, game: &dyn Game, cycle: Cycle, host: &dyn Host) -> Option<Sample> {
        if self.latest.is_some_and(|latest| latest.abs_diff(cycle) <= cycle / POINTS) {
            return None;
        }
        let now = host.now();
        if self.spent > FREE_TIME + now.saturating_sub(self.began) / PLAY_PER_SAMPLE {
            return None;
        }
        let gauge = |Gauge { what, pen: (mark, tint), value }| (what, mark, Ink(tint), value);
        let gauges = Part::gauges(&game.scene(Size::new(1, 1))).map(gauge).collect();
        self.spent += host.now().saturating_sub(now);
        self.latest = Some(cycle);
        Some(Sample { cycle, gauges })
    }
}
