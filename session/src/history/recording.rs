//! Recording a game: its inputs, and snapshots from which a [`Replay`] can start.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::engine::{Environment, GameInstance, GameKind, GameName, SettingValues};
use tiltyard_patterns::memento::{Cycle, ReplayStart, Timeline};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Next, Pattern, Problem, Problems, Seed};

use super::link::MAX_INPUTS;
use super::{Action, Replay};
use crate::host::Host;
use crate::output::Output;
use crate::xray::{CallLog, memento};

/// The maximum size of one game's timeline.
const MAX_TIMELINE_BYTES: usize = 100_000_000;

/// After a snapshot, a game plays this many times as long as the snapshot took before it takes
/// another. A larger number makes runs faster and rewinds slower.
const PLAY_PER_SNAPSHOT: u32 = 16;

/// Nobody notices a replay this short, so snapshots never need to be closer together.
const MIN_SNAPSHOT_INTERVAL: Duration = Duration::from_millis(5);

/// `calls` searches this many of a file's last lines for one that made calls.
const MAX_RECENT_FILE_LINES: usize = 20;

/// A game's settings and all its inputs, which are enough to play it again. A link stores one.
#[derive(Clone)]
pub struct Playthrough {
    pub kind: GameKind,
    pub values: SettingValues,
    /// Each input, with the cycle in which it was played.
    pub(crate) inputs: Vec<(Cycle, Action<'static>)>,
    pub cycles: Cycle,
}

impl Playthrough {
    /// Creates the playthrough of a game that has just started.
    pub fn new(kind: GameKind, values: SettingValues) -> Self {
        Self { kind, values, inputs: Vec::new(), cycles: 0 }
    }

    /// Returns the part up to the end of `cycle`.
    #[must_use]
    pub fn until(mut self, cycle: Cycle) -> Self {
        self.inputs.retain(|(input_cycle, _)| *input_cycle <= cycle);
        Self { cycles: cycle, ..self }
    }
}

/// A position in a playthrough: the number of cycles and inputs before it.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub cycle: Cycle,
    pub inputs: usize,
}

impl Moment {
    /// Returns this position relative to `start`, or `None` unless it is later than `start`.
    fn after(self, start: Self) -> Option<Self> {
        let cycle = self.cycle.checked_sub(start.cycle)?;
        let inputs = self.inputs.checked_sub(start.inputs)?;
        (self != start).then_some(Self { cycle, inputs })
    }
}

/// Identifies an event that a game emitted earlier.
pub struct PastEvent {
    /// The end of the line or cycle that emitted it.
    pub moment: Moment,
    /// The event's text. `None` selects the whole line or cycle.
    pub text: Option<String>,
    /// The number of events with the same text that came before it in that line or cycle.
    pub repeats: usize,
}

#[derive(Default)]
pub(crate) struct Recordings {
    by_game: BTreeMap<GameName, Recording>,
    /// Returned for a loaded game that has not been played yet.
    empty: Recording,
    /// False in a batch job, where nobody can ask for a replay.
    pub is_enabled: bool,
}

impl Recordings {
    pub fn get(&self, game: &GameInstance) -> &Recording {
        self.by_game.get(&game.name).unwrap_or(&self.empty)
    }

    pub fn get_mut(&mut self, name: GameName) -> &mut Recording {
        self.by_game.entry(name).or_default()
    }

    pub fn insert(&mut self, name: GameName, recording: Recording) {
        self.by_game.insert(name, recording);
    }

    pub fn clear(&mut self) {
        self.by_game.clear();
    }
}

/// The history of one game.
pub(crate) struct Recording {
    /// What happened before the timeline began. A save does not contain this.
    earlier_play: Option<Playthrough>,
    /// The snapshots and inputs since the game was started or loaded.
    pub timeline: Timeline<GameInstance, Action<'static>>,
    /// The number of inputs in that time, including any that the timeline has dropped.
    input_count: usize,
    /// How many of the last inputs `calls` looks at: those since the latest cycle or, in a game
    /// without cycles, those from the latest accepted line onwards.
    pub recent_inputs: usize,
    /// Always false for a game that runs in cycles.
    has_accepted_line: bool,
    snapshot_interval: Duration,
    played_since_snapshot: Duration,
    /// Why the latest snapshot failed.
    snapshot_error: Option<Problem>,
}

impl Default for Recording {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Recording {
    pub fn new(earlier_play: Option<Playthrough>) -> Self {
        Self {
            earlier_play,
            timeline: Timeline::new(MAX_TIMELINE_BYTES),
            input_count: 0,
            recent_inputs: 0,
            has_accepted_line: false,
            snapshot_interval: Duration::ZERO,
            played_since_snapshot: Duration::ZERO,
            snapshot_error: None,
        }
    }

    /// Takes a snapshot if one is due, and marks the next action's position in the call log.
    pub fn prepare_for_action(
        &mut self,
        game: &GameInstance,
        output: &mut Output,
        host: &dyn Host,
    ) {
        let is_first = self.timeline.start().is_none();
        self.snapshot_if_due(game, host);
        // Later snapshots depend on the clock, so tracing them would make the x-ray unrepeatable.
        if is_first && self.snapshot_error.is_none() && game.kind.is_stepped {
            output.trace(Pattern::Memento, || memento::keep(game, self.timeline.bytes()));
        }
        output.with_call_log(CallLog::mark_action);
    }

    pub fn snapshot_if_due(&mut self, game: &GameInstance, host: &dyn Host) {
        let needs_first = self.timeline.start().is_none() && self.snapshot_error.is_none();
        if needs_first || self.played_since_snapshot >= self.snapshot_interval {
            let (result, cost) = timed(host, || self.timeline.keep(game));
            self.snapshot_error = result.err();
            self.snapshot_interval = (cost * PLAY_PER_SNAPSHOT).max(MIN_SNAPSHOT_INTERVAL);
            self.played_since_snapshot = Duration::ZERO;
        }
    }

    /// Calls `apply`, which must apply `action` to `game`, and records the action.
    pub fn record(
        &mut self,
        action: &Action<'_>,
        game: &mut GameInstance,
        host: &dyn Host,
        apply: impl FnOnce(&mut GameInstance) -> Result<Next, Problems>,
    ) -> Result<Next, Problems> {
        let (result, time) = timed(host, || apply(game));
        self.played_since_snapshot += time;
        let is_accepted_line = result.is_ok() && !game.kind.is_stepped;
        self.has_accepted_line |= is_accepted_line;
        self.recent_inputs = match action {
            Action::Step => 0,
            Action::Feed(..) => MAX_RECENT_FILE_LINES.min(self.recent_inputs + 1),
            _ if is_accepted_line => 1,
            _ => self.recent_inputs + 1,
        };
        if let Action::Step = action {
            self.timeline.advance();
        } else {
            // A line that failed is recorded too, because part of it may have run.
            self.timeline.record_input(action.clone().into_owned());
            self.input_count += 1;
        }
        result
    }

    /// Returns the number of cycles since the game was started or loaded.
    pub fn cycle(&self) -> Cycle {
        self.timeline.now()
    }

    /// Returns the earliest cycle that the game can be rewound to.
    pub fn earliest_cycle(&self) -> Result<Cycle, Problem> {
        match (self.timeline.start(), &self.snapshot_error) {
            (Some(start), _) => Ok(start),
            (None, Some(error)) => Err(error.clone()),
            (None, None) => Ok(self.cycle()),
        }
    }

    /// Returns the position in the playthrough at which the timeline begins.
    pub fn offset(&self) -> Moment {
        let Some(earlier_play) = &self.earlier_play else { return Moment::default() };
        Moment { cycle: earlier_play.cycles, inputs: earlier_play.inputs.len() }
    }

    pub fn moment(&self) -> Moment {
        let offset = self.offset();
        Moment { cycle: offset.cycle + self.cycle(), inputs: offset.inputs + self.input_count }
    }

    /// Returns the seed that the game was started with, or `None` if it was loaded.
    pub fn seed(&self) -> Option<Seed> {
        self.earlier_play.as_ref().map(|earlier_play| earlier_play.values.seed)
    }

    /// Returns the game's settings if nothing important has happened since it started.
    pub fn settings_if_just_started(&self) -> Option<SettingValues> {
        let has_progressed =
            self.cycle() > 0 || self.has_accepted_line || self.offset() != Moment::default();
        self.earlier_play
            .as_ref()
            .filter(|_| !has_progressed)
            .map(|earlier_play| earlier_play.values.clone())
    }

    /// Returns the whole playthrough, unless part of it is unknown or it is too long for a link.
    pub fn playthrough(&self) -> Option<Playthrough> {
        if self.input_count > MAX_INPUTS || self.dropped_inputs() > 0 {
            return None;
        }
        let mut playthrough = self.earlier_play.clone()?;
        for (cycle, input) in self.timeline.inputs() {
            playthrough.inputs.push((playthrough.cycles + cycle, input.clone()));
        }
        playthrough.cycles += self.cycle();
        Some(playthrough)
    }

    pub fn require_playthrough(&self) -> Result<Playthrough, Problem> {
        self.playthrough().ok_or_else(|| Problem::new("the game's history is not available"))
    }

    /// Returns how many inputs the timeline has dropped to stay within its size limit.
    fn dropped_inputs(&self) -> usize {
        self.input_count - self.timeline.inputs().count()
    }

    /// Prepares a replay up to the end of cycle `target`. It also returns this recording as it was
    /// where the replay starts, so that the copy can replace the game afterwards.
    pub fn branch(&self, game: &GameInstance, target: Cycle) -> Result<(Replay, Self), Problem> {
        let (start, timeline) = self.timeline.branch(target, game)?;
        let recording = Self {
            input_count: self.dropped_inputs() + timeline.inputs().count(),
            timeline,
            snapshot_interval: self.snapshot_interval,
            ..Self::new(self.earlier_play.clone())
        };
        Ok((Replay::on_copy(start, target), recording))
    }

    /// Prepares a replay that includes the latest cycle and the recent inputs. It is empty if the
    /// game has not been played yet.
    pub fn replay_recent(&self, game: &GameInstance) -> Result<Replay, Problem> {
        if self.moment() == self.offset() {
            return Ok(Replay::default());
        }
        self.earliest_cycle()?;
        let previous_cycle = self.cycle().saturating_sub(1);
        let start = self.timeline.recent_history(previous_cycle, self.recent_inputs, game)?;
        Ok(Replay::on_copy(start, self.cycle()))
    }

    /// Prepares a replay whose last action is the one that ended at `moment`.
    pub fn replay_to(
        &self,
        moment: Moment,
        game: &GameInstance,
        registry: &Registry,
    ) -> Result<Replay, Problem> {
        let Some(Moment { cycle, inputs }) = moment.after(self.offset()) else {
            // The moment is older than the timeline, so start a new game.
            let mut playthrough = self.require_playthrough()?;
            playthrough.inputs.truncate(moment.inputs);
            let Playthrough { kind, values, inputs, cycles } = playthrough.until(moment.cycle);
            let copy = GameInstance::start(&kind, &values, registry, &mut Environment::silent());
            let start = ReplayStart { originator: copy.map_err(Problem::new)?, cycle: 0, inputs };
            return Ok(Replay::on_copy(start, cycles));
        };
        let missing = || Problem::new("that moment is not in the game's history");
        let later_inputs = self.input_count.checked_sub(inputs).ok_or_else(missing)?;
        let mut start =
            self.timeline.recent_history(cycle.saturating_sub(1), later_inputs + 1, game)?;
        start.inputs.truncate(start.inputs.len().checked_sub(later_inputs).ok_or_else(missing)?);
        if !(start.cycle..=self.cycle()).contains(&cycle) {
            return Err(missing());
        }
        Ok(Replay::on_copy(start, cycle))
    }
}

/// Runs `work`, and returns its result and how long it took.
fn timed<T>(host: &dyn Host, work: impl FnOnce() -> T) -> (T, Duration) {
    let start = host.now();
    (work(), host.now().saturating_sub(start))
}
