//! One game's past: its timeline, when that takes a snapshot, and replaying it.

use std::time::Duration;

use tiltyard_patterns::engine::{InPlay, Stage};
use tiltyard_patterns::memento::{Branch, Cycle, Timeline};
use tiltyard_patterns::{Next, Problem, Problems};

use super::act::Act;
use super::host::Host;
use super::route::Route;

/// After a snapshot, a game plays this many times as long as that took before it takes another.
/// A larger number makes runs quicker, and rewinds slower.
const PLAY_PER_SNAPSHOT: u32 = 16;

/// Nobody notices a replay this short, so snapshots need never be closer.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(5);

/// So many of a file's last lines are searched for one that made calls.
const FRESH_FILE_LINES: usize = 20;

pub(super) struct Past {
    pub timeline: Timeline<InPlay, Act<'static>>,
    /// How many inputs it has been given.
    pub inputs: usize,
    /// How long the game plays between two snapshots, and how long it has since the latest.
    interval: Duration,
    played: Duration,
    /// Why the latest snapshot could not be taken.
    pub failure: Option<Problem>,
    /// The inputs since the latest cycle, or from the latest line on that the game took.
    pub fresh: usize,
    /// Whether it has taken a line at all. This stays false for a game that runs in cycles.
    pub has_taken_a_line: bool,
}

impl Past {
    pub fn new(budget: usize) -> Self {
        Self {
            timeline: Timeline::new(budget),
            inputs: 0,
            interval: Duration::ZERO,
            played: Duration::ZERO,
            failure: None,
            fresh: 0,
            has_taken_a_line: false,
        }
    }

    /// The inputs that the timeline has had no room for.
    pub fn lost(&self) -> usize {
        self.inputs - self.timeline.inputs().count()
    }

    /// Begins to replay a copy of `game` up to the end of cycle `target`.
    pub fn replay(&self, game: &InPlay, target: Cycle) -> Result<Replay, Problem> {
        let Branch { originator, timeline, inputs } = self.timeline.branch(target, game)?;
        let route = Route::new(timeline.now(), inputs, target);
        let inputs = self.lost() + timeline.inputs().count();
        let past = Self { timeline, inputs, interval: self.interval, ..Self::new(0) };
        Ok(Replay { route, game: originator, past, stage: Stage::unseen() })
    }

    pub fn perform(
        &mut self,
        act: &Act<'_>,
        game: &mut InPlay,
        stage: &mut Stage,
        host: &dyn Host,
    ) -> Result<Next, Problems> {
        let (result, time) = timed(host, || act.on(game, stage));
        self.played += time;
        let is_taken = result.is_ok() && !game.kind.is_stepped;
        self.has_taken_a_line |= is_taken;
        self.fresh = match act {
            Act::Step => 0,
            Act::Feed(..) => FRESH_FILE_LINES.min(self.fresh + 1),
            _ if is_taken => 1,
            _ => self.fresh + 1,
        };
        // A line that failed is kept too, since part of it may have run.
        match act {
            Act::Step => self.timeline.advance(),
            input => {
                self.timeline.note(input.clone().into_owned());
                self.inputs += 1;
            }
        }
        result
    }

    pub fn snapshot_if_due(&mut self, game: &InPlay, host: &dyn Host) {
        let has_lost_its_past = self.timeline.start().is_none() && self.failure.is_none();
        if has_lost_its_past || self.played >= self.interval {
            let (kept, cost) = timed(host, || self.timeline.keep(game));
            self.failure = kept.err();
            self.interval = (cost * PLAY_PER_SNAPSHOT).max(SHORTEST_INTERVAL);
            self.played = Duration::ZERO;
        }
    }
}

fn timed<T>(host: &dyn Host, work: impl FnOnce() -> T) -> (T, Duration) {
    let began = host.now();
    (work(), host.now().saturating_sub(began))
}

/// A copy of a game on its way from a snapshot to a later cycle, unseen.
pub(super) struct Replay {
    pub route: Route,
    game: InPlay,
    /// It takes snapshots on the way, so that the next rewind from here is short.
    past: Past,
    stage: Stage,
}

impl Replay {
    /// Replays the next input, or the next cycle if this one has no more.
    pub fn advance(&mut self, host: &dyn Host) {
        self.past.snapshot_if_due(&self.game, host);
        // Whatever the game answers was dealt with the first time.
        _ = self.past.perform(&self.route.next_act(), &mut self.game, &mut self.stage, host);
    }

    /// The game as it now stands, and its past.
    pub fn finish(self) -> (InPlay, Past) {
        (self.game, Past { fresh: 0, ..self.past })
    }
}
