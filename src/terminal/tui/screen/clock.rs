//! The clock of a stepped game in the full screen: paused, or running at a chosen speed.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

/// The time between two frames of a running game.
pub const FRAME_TIME: Duration = Duration::from_millis(33);

/// The speeds in cycles per second. The last one is faster than any game can run.
const SPEEDS: [u32; 8] = [1, 3, 10, 30, 100, 300, 1000, 100_000_000];
const FASTEST: usize = SPEEDS.len() - 1;

pub struct Clock {
    speed: usize,
    /// The time up to which cycles have been run, or `None` while paused.
    since: Option<Instant>,
    /// The remaining cycles of a typed `run` command, which runs at full speed.
    cycles_left: Option<u64>,
}

impl Clock {
    pub fn new() -> Self {
        Self { speed: 2, since: None, cycles_left: None }
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some() || self.cycles_left.is_some()
    }

    pub fn toggle(&mut self) {
        self.since = (!self.is_running()).then(Instant::now);
    }

    pub fn pause(&mut self) {
        self.since = None;
    }

    /// Follows a typed `run` command, which overrides the speed and leaves the clock paused.
    pub fn follow(&mut self, cycles_left: Option<u64>) {
        self.cycles_left = cycles_left;
        self.since.take_if(|_| cycles_left.is_some());
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(FASTEST);
    }

    /// Returns how long to wait for a key before cycles are due, or `None` while paused.
    pub fn timeout(&self) -> Option<Duration> {
        if self.cycles_left.is_some() {
            return Some(Duration::ZERO);
        }
        let wait =
            if self.speed == FASTEST { Duration::ZERO } else { self.period().max(FRAME_TIME) };
        Some(wait.saturating_sub(self.since?.elapsed()))
    }

    /// Returns the cycles that are due at `now`. Any that a slow game does not run are dropped.
    pub fn due(&mut self, now: Instant) -> u64 {
        let period = self.period();
        let Some(since) = &mut self.since else { return 0 };
        let due = u32::try_from((now - *since).as_nanos() / period.as_nanos()).unwrap_or(u32::MAX);
        *since += period * due;
        due.into()
    }

    fn period(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }
}

impl Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = if self.is_running() { "running" } else { "paused" };
        match (self.cycles_left, self.speed) {
            (Some(left), _) => write!(f, "{state}, {left} to go"),
            (None, FASTEST) => write!(f, "{state}, full speed"),
            (None, speed) => write!(f, "{state}, {}/s", SPEEDS[speed]),
        }
    }
}
