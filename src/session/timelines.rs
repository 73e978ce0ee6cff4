//! Each game's timeline: what goes into it, when it takes a snapshot, and replaying it.

use std::collections::BTreeMap;
use std::time::Duration;

use tiltyard_patterns::engine::{InPlay, Stage, Values};
use tiltyard_patterns::memento::{Branch, Cycle, LeadUp, Timeline};

use super::act::{Act, Pending};
use super::host::Host;
use super::journal::Journal;
use super::link::MOST_INPUTS;
use super::mementos;
use super::protocol::Progress;
use super::story::{Moment, Story};
use super::voice::Voice;
use crate::{Next, Pattern, Problem, Problems, Seed};

/// The bytes that one game's timeline may keep.
const BUDGET: usize = 100_000_000;

/// After a snapshot, a game plays this many times as long as that took before it takes another.
/// A larger number makes runs quicker, and rewinds slower.
const PLAY_PER_SNAPSHOT: u32 = 16;

/// Nobody notices a replay this short, so snapshots need never be closer.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(5);

/// So many of a file's last lines are searched for one that made calls.
const FRESH_FILE_LINES: usize = 20;

/// The past of each game, since it was started or loaded.
pub(super) struct Timelines {
    pasts: BTreeMap<&'static str, Past>,
    /// Each game's story up to the start of its timeline. A save does not tell it.
    beginnings: BTreeMap<&'static str, Story>,
    /// Without a prompt nobody can ask for the past.
    pub are_kept: bool,
    pub budget: usize,
    /// Whether an act has begun and not ended, as after a panic.
    pub is_mid_act: bool,
}

impl Timelines {
    pub fn new() -> Self {
        Self {
            pasts: BTreeMap::new(),
            beginnings: BTreeMap::new(),
            are_kept: false,
            budget: BUDGET,
            is_mid_act: false,
        }
    }

    /// Does `act` to `game`, and remembers it if timelines are kept.
    #[inline]
    pub fn perform(
        &mut self,
        act: Act<'_>,
        game: &mut InPlay,
        voice: &mut Voice,
        host: &dyn Host,
    ) -> Result<Next, Problems> {
        self.is_mid_act = true;
        let result = if self.are_kept {
            let new = || Past::new(Timeline::new(self.budget), Duration::ZERO);
            let past = self.pasts.entry(game.kind.name).or_insert_with(new);
            let is_first = past.timeline.start().is_none();
            past.snapshot_if_due(game, host);
            // Later ones come by the clock, and would make the x-ray differ from run to run.
            if is_first && past.failure.is_none() && game.kind.is_stepped {
                voice.trace(Pattern::Memento, || mementos::keep(game, past.timeline.bytes()));
            }
            voice.in_journal(Journal::mark_act);
            past.perform(act, game, &mut voice.stage, host)
        } else {
            act.on(game, &mut voice.stage)
        };
        self.is_mid_act = false;
        result
    }

    /// Forgets the past of the game that `game`, just started with `values`, replaces.
    pub fn begin(&mut self, game: &InPlay, values: &Values) {
        self.pasts.remove(game.kind.name);
        self.recall(Story::new(game.kind.clone(), values.clone()));
    }

    /// Notes how a game that has just been loaded came to be.
    pub fn recall(&mut self, story: Story) {
        self.beginnings.insert(story.kind.name, story);
    }

    /// All that has led to `game` as it stands, if that is known and not too long.
    pub fn story(&self, game: &InPlay) -> Option<Story> {
        let mut story = self.beginnings.get(game.kind.name)?.clone();
        if let Some(Past { timeline, inputs, .. }) = self.pasts.get(game.kind.name) {
            // A timeline that has run out of room has lost some.
            if *inputs > MOST_INPUTS || timeline.inputs().count() < *inputs {
                return None;
            }
            let inputs = timeline.inputs().map(|(cycle, act)| (story.cycles + cycle, act.clone()));
            story.inputs.extend(inputs);
            story.cycles += timeline.now();
        }
        Some(story)
    }

    /// Where in its story the timeline of `game` begins.
    pub fn opening(&self, game: &InPlay) -> Moment {
        self.beginnings.get(game.kind.name).map(Story::end).unwrap_or_default()
    }

    /// Where in its story `game` stands.
    pub fn moment(&self, game: &InPlay) -> Moment {
        let Moment { cycle, inputs } = self.opening(game);
        let since = self.pasts.get(game.kind.name).map_or(0, |past| past.inputs);
        Moment { cycle: cycle + self.now(game), inputs: inputs + since }
    }

    /// The way to the act that ended at `moment`, which is counted from the timeline's start.
    pub fn way_to(&self, game: &InPlay, moment: Moment) -> Result<Way, Problem> {
        let gone = || Problem::new("the timeline does not hold that moment");
        let past = self.pasts.get(game.kind.name).ok_or_else(gone)?;
        let later = past.inputs.checked_sub(moment.inputs).ok_or_else(gone)?;
        let mut way = past.timeline.lead_up(moment.cycle.saturating_sub(1), later + 1, game)?;
        way.inputs.truncate(way.inputs.len().checked_sub(later).ok_or_else(gone)?);
        (way.cycle..=past.timeline.now()).contains(&moment.cycle).then_some(way).ok_or_else(gone)
    }

    /// The seed that `game` was started with, unless it was loaded.
    pub fn seed(&self, game: &InPlay) -> Option<Seed> {
        self.beginnings.get(game.kind.name).map(|story| story.values.seed)
    }

    pub fn forget_all(&mut self) {
        self.pasts.clear();
        self.beginnings.clear();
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
            inputs: Pending(inputs.into()),
            stage: Stage::unseen(),
        })
    }

    /// What `game` has done lately, to be played again for its calls.
    pub fn lately(&self, game: &InPlay) -> Result<Lately, Problem> {
        let (past, now) = (self.pasts.get(game.kind.name), self.now(game));
        let is_under_way = now > 0 || past.is_some_and(|past| past.has_taken_a_line);
        let is_new = |story: &&Story| !is_under_way && story.end() == Moment::default();
        let start = self.beginnings.get(game.kind.name).filter(is_new).map(|it| it.values.clone());
        let Some(past) = past else { return Ok(Lately { start, lead_up: None, now, fresh: 0 }) };
        self.start(game)?;
        let lead_up = past.timeline.lead_up(now.saturating_sub(1), past.fresh, game)?;
        Ok(Lately { start, lead_up: Some(lead_up), now, fresh: past.fresh })
    }

    /// Makes a finished `replay` the game's true past, and gives the game as it then stands.
    pub fn adopt(&mut self, replay: Replay) -> InPlay {
        self.pasts.insert(replay.game.kind.name, Past { fresh: 0, ..replay.past });
        replay.game
    }
}

/// A copy of a game as it was, and the inputs that it got from then on.
pub(super) type Way = LeadUp<InPlay, Act<'static>>;

/// The latest acts of a game.
pub(super) struct Lately {
    /// What it was started with, if it has done nothing of note since.
    pub start: Option<Values>,
    /// The way to them, unless there has been no act at all.
    pub lead_up: Option<Way>,
    pub now: Cycle,
    /// How many of the last inputs count as latest.
    pub fresh: usize,
}

/// One game's timeline, and the pace of its snapshots.
struct Past {
    timeline: Timeline<InPlay, Act<'static>>,
    /// How many inputs it has been given.
    inputs: usize,
    /// How long the game plays between two snapshots, and how long it has since the latest.
    interval: Duration,
    played: Duration,
    /// Why the latest snapshot could not be taken.
    failure: Option<Problem>,
    /// The inputs since the latest cycle, or from the latest line on that the game took.
    fresh: usize,
    /// Whether it has taken a line at all. This stays false for a game that runs in cycles.
    has_taken_a_line: bool,
}

impl Past {
    fn new(timeline: Timeline<InPlay, Act<'static>>, interval: Duration) -> Self {
        Self {
            inputs: timeline.inputs().count(),
            timeline,
            interval,
            played: Duration::ZERO,
            failure: None,
            fresh: 0,
            has_taken_a_line: false,
        }
    }

    fn perform(
        &mut self,
        act: Act<'_>,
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
                self.timeline.note(input.into_owned());
                self.inputs += 1;
            }
        }
        result
    }

    fn snapshot_if_due(&mut self, game: &InPlay, host: &dyn Host) {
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
    from: Cycle,
    target: Cycle,
    game: InPlay,
    /// It takes snapshots on the way, so that the next rewind from here is short.
    past: Past,
    inputs: Pending,
    stage: Stage,
}

impl Replay {
    /// `None` once it has arrived.
    pub fn progress(&self) -> Option<Progress> {
        let now = self.past.timeline.now();
        let progress = Progress { cycles: now - self.from, total: Some(self.target - self.from) };
        (now < self.target || !self.inputs.0.is_empty()).then_some(progress)
    }

    /// Replays the next input, or the next cycle if this one has no more.
    pub fn advance(&mut self, host: &dyn Host) {
        let act = self.inputs.next_in(self.past.timeline.now());
        self.past.snapshot_if_due(&self.game, host);
        // Whatever the game answers was dealt with the first time.
        _ = self.past.perform(act, &mut self.game, &mut self.stage, host);
    }
}
