//! Each game's timeline: what goes into it, when it takes a snapshot, and replaying it.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::time::Duration;
use std::vec;

use tiltyard_patterns::engine::{InPlay, Stage};
use tiltyard_patterns::memento::{Branch, Cycle, Timeline};

use super::act::Act;
use super::host::Host;
use super::protocol::Progress;
use crate::{Next, Pattern, Problem, Problems};

/// The bytes that one game's timeline may keep.
const BUDGET: usize = 100_000_000;

/// After a snapshot, a game plays this many times as long as that took before it takes another.
/// A larger number makes runs quicker, and rewinds slower.
const PLAY_PER_SNAPSHOT: u32 = 16;

/// Nobody notices a replay this short, so snapshots need never be closer.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(5);

/// The games that get a timeline.
#[derive(Debug, Clone, Copy)]
pub(super) enum Timed {
    /// Nobody can ask to rewind.
    None,
    Stepped,
    /// The world will be saved in the end, so any game may have to be taken back after a panic.
    All,
}

/// The past of each game, since it was started or loaded.
pub(super) struct Timelines {
    pasts: BTreeMap<&'static str, Past>,
    pub timed: Timed,
    pub budget: usize,
    /// Whether an act has begun and not ended, as after a panic.
    pub is_mid_act: bool,
}

impl Timelines {
    pub fn new() -> Self {
        Self { pasts: BTreeMap::new(), timed: Timed::None, budget: BUDGET, is_mid_act: false }
    }

    /// Does `act` to `game`, and remembers it if that game has a timeline.
    #[inline]
    pub fn perform(
        &mut self,
        act: Act<'_>,
        game: &mut InPlay,
        stage: &mut Stage,
        host: &dyn Host,
    ) -> Result<Next, Problems> {
        self.is_mid_act = true;
        let result = match (self.timed, game.kind.is_stepped) {
            (Timed::All, _) | (Timed::Stepped, true) => {
                let new = || Past::new(Timeline::new(self.budget), Duration::ZERO);
                self.pasts.entry(game.kind.name).or_insert_with(new).perform(act, game, stage, host)
            }
            _ => act.on(game, stage),
        };
        self.is_mid_act = false;
        result
    }

    /// Forgets the past of a game that has been replaced.
    pub fn forget(&mut self, game: &InPlay) {
        self.pasts.remove(game.kind.name);
    }

    pub fn forget_all(&mut self) {
        self.pasts.clear();
    }

    /// The cycles that `game` has run since it was started or loaded.
    pub fn now(&self, game: &InPlay) -> Cycle {
        self.pasts.get(game.kind.name).map_or(0, |past| past.timeline.now())
    }

    /// The earliest cycle to which `game` can go back.
    pub fn start(&self, game: &InPlay) -> Result<Cycle, Problem> {
        let Some(past) = self.pasts.get(game.kind.name) else { return Ok(0) };
        match (past.timeline.start(), &past.failure) {
            (Some(start), _) => Ok(start),
            (None, Some(failure)) => Err(failure.clone()),
            (None, None) => Ok(past.timeline.now()),
        }
    }

    /// Begins to replay a copy of `game` up to the end of cycle `target`.
    pub fn replay(&self, game: &InPlay, target: Cycle) -> Result<Replay, Problem> {
        let past = self.pasts.get(game.kind.name).ok_or_else(|| Problem::new("it has no past"))?;
        let Branch { originator, timeline, inputs } = past.timeline.branch(target, game)?;
        Ok(Replay {
            from: timeline.now(),
            target,
            game: originator,
            past: Past::new(timeline, past.interval),
            inputs: inputs.into_iter().peekable(),
            stage: Stage::unseen(),
        })
    }

    /// Makes a finished `replay` the game's true past, and gives the game as it then stands.
    pub fn adopt(&mut self, replay: Replay) -> InPlay {
        self.pasts.insert(replay.game.kind.name, replay.past);
        replay.game
    }
}

/// One game's timeline, and the pace of its snapshots.
struct Past {
    timeline: Timeline<InPlay, Act<'static>>,
    /// How long the game plays between two snapshots, and how long it has since the latest.
    interval: Duration,
    played: Duration,
    /// Why the latest snapshot could not be taken.
    failure: Option<Problem>,
}

impl Past {
    fn new(timeline: Timeline<InPlay, Act<'static>>, interval: Duration) -> Self {
        Self { timeline, interval, played: Duration::ZERO, failure: None }
    }

    fn perform(
        &mut self,
        act: Act<'_>,
        game: &mut InPlay,
        stage: &mut Stage,
        host: &dyn Host,
    ) -> Result<Next, Problems> {
        let has_lost_its_past = self.timeline.start().is_none() && self.failure.is_none();
        if has_lost_its_past || self.played >= self.interval {
            let ((), cost) = timed(host, || self.take_snapshot(game, stage));
            self.interval = (cost * PLAY_PER_SNAPSHOT).max(SHORTEST_INTERVAL);
            self.played = Duration::ZERO;
        }
        let (result, time) = timed(host, || act.on(game, stage));
        self.played += time;
        // A line that failed is kept too, since part of it may have run.
        match act {
            Act::Step => self.timeline.advance(),
            input => self.timeline.note(input.into_owned()),
        }
        result
    }

    fn take_snapshot(&mut self, game: &InPlay, stage: &mut Stage) {
        let is_first = self.timeline.start().is_none();
        self.failure = self.timeline.keep(game).err();
        // Later ones come by the clock, and would make the x-ray differ from run to run.
        if is_first && self.failure.is_none() && game.kind.is_stepped {
            stage.bus.xray(Pattern::Memento, || {
                format!(
                    "the timeline keeps a snapshot of {} ({})",
                    game.kind.name,
                    game.game.status()
                )
            });
        }
    }
}

fn timed<T>(host: &dyn Host, work: impl FnOnce() -> T) -> (T, Duration) {
    let began = host.now();
    (work(), host.now().saturating_sub(began))
}

/// A copy of a game on its way from a snapshot to a later cycle, unseen.
pub(super) struct Replay {
    from: Cycle,
    target: Cycle,
    game: InPlay,
    /// It takes snapshots on the way, so that the next rewind from here is short.
    past: Past,
    inputs: Peekable<vec::IntoIter<(Cycle, Act<'static>)>>,
    stage: Stage,
}

impl Replay {
    /// `None` once it has arrived.
    pub fn progress(&self) -> Option<Progress> {
        let now = self.past.timeline.now();
        let progress = Progress { cycles: now - self.from, total: Some(self.target - self.from) };
        (now < self.target || self.inputs.len() > 0).then_some(progress)
    }

    /// Replays the next input, or the next cycle if this one has no more.
    pub fn advance(&mut self, host: &dyn Host) {
        let now = self.past.timeline.now();
        let act = self.inputs.next_if(|(cycle, _)| *cycle == now).map_or(Act::Step, |(_, act)| act);
        // Whatever the game answers was dealt with the first time.
        _ = self.past.perform(act, &mut self.game, &mut self.stage, host);
    }
}
