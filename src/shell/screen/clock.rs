//! The pace of a stepped game on screen: paused, or running at some speed.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

/// The time between two frames of a running game.
pub(super) const FRAME: Duration = Duration::from_millis(33);

/// In cycles a second. The last is more than any game reaches.
const SPEEDS: [u32; 8] = [1, 3, 10, 30, 100, 300, 1000, 100_000_000];
const FASTEST: usize = SPEEDS.len() - 1;

pub(super) struct Clock {
    speed: usize,
    run: Option<Run>,
    /// The cycles run since the game came on screen.
    pub cycles: u64,
}

struct Run {
    /// The time up to which cycles have been run.
    since: Instant,
    /// Set by a typed `run`, which goes at full speed.
    cycles_left: Option<u64>,
}

impl Clock {
    pub fn new() -> Self {
        Self { speed: 2, run: None, cycles: 0 }
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub fn toggle(&mut self) {
        self.run = self.run.take().xor(Some(Run { since: Instant::now(), cycles_left: None }));
    }

    pub fn pause(&mut self) {
        self.run = None;
    }

    pub fn rush(&mut self, cycles: u64) {
        self.run = (cycles > 0).then(|| Run { since: Instant::now(), cycles_left: Some(cycles) });
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(FASTEST);
    }

    /// How long to wait for a key before cycles are due.
    pub fn patience(&self) -> Option<Duration> {
        let run = self.run.as_ref()?;
        let wait = if run.cycles_left.is_some() || self.speed == FASTEST {
            Duration::ZERO
        } else {
            self.period().max(FRAME)
        };
        Some(wait.saturating_sub(run.since.elapsed()))
    }

    /// The cycles that have come due by `now`. Any that a slow game does not get to are let go.
    pub fn due(&mut self, now: Instant) -> u64 {
        let period = self.period();
        let Some(run) = &mut self.run else { return 0 };
        let due =
            u32::try_from((now - run.since).as_nanos() / period.as_nanos()).unwrap_or(u32::MAX);
        run.since += period * due;
        run.cycles_left.unwrap_or(due.into())
    }

    /// Notes that one cycle has been run.
    pub fn count(&mut self) {
        self.cycles += 1;
        if let Some(Run { cycles_left: Some(left), .. }) = self.run {
            self.rush(left - 1);
        }
    }

    fn period(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }
}

impl Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.run, self.speed) {
            (Some(Run { cycles_left: Some(left), .. }), _) => write!(f, "running, {left} to go"),
            (run, FASTEST) => {
                write!(f, "{}, full speed", if run.is_some() { "running" } else { "paused" })
            }
            (run, speed) => write!(
                f,
                "{}, {}/s",
                if run.is_some() { "running" } else { "paused" },
                SPEEDS[speed]
            ),
        }
    }
}
