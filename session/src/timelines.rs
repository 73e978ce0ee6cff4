//! The past of every game: the timeline that it has, and the story that led to that.

use std::collections::BTreeMap;

use tiltyard_patterns::engine::{GameName, InPlay, Values};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::{Next, Pattern, Problem, Problems, Seed};

use super::act::Act;
use super::double::Double;
use super::host::Host;
use super::journal::Journal;
use super::link::MOST_INPUTS;
use super::mementos;
use super::past::{Past, Replay};
use super::story::{Moment, Story};
use super::voice::Voice;

/// The bytes that one game's timeline may keep.
const BUDGET: usize = 100_000_000;

pub(super) struct Timelines {
    pasts: BTreeMap<GameName, Past>,
    /// Each game's story up to the start of its timeline. A save does not tell it.
    prologues: BTreeMap<GameName, Story>,
    /// Without a prompt nobody can ask for the past.
    pub are_kept: bool,
    pub budget: usize,
}

impl Timelines {
    pub fn new() -> Self {
        Self { pasts: BTreeMap::new(), prologues: BTreeMap::new(), are_kept: false, budget: BUDGET }
    }

    /// Does `act` to `game`, and remembers it if timelines are kept.
    #[inline]
    pub fn perform(
        &mut self,
        act: &Act<'_>,
        game: &mut InPlay,
        voice: &mut Voice,
        host: &dyn Host,
    ) -> Result<Next, Problems> {
        if self.are_kept {
            let past = self.pasts.entry(game.name).or_insert_with(|| Past::new(self.budget));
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
        }
    }

    /// Forgets the past of the game called `name`, which has been replaced. `story` leads to the
    /// new game, if that is known.
    pub fn begin(&mut self, name: GameName, story: Option<Story>) {
        self.pasts.remove(&name);
        self.prologues.remove(&name);
        self.prologues.extend(story.map(|story| (name, story)));
    }

    /// All that has led to `game` as it stands, if that is known and not too long.
    pub fn story(&self, game: &InPlay) -> Option<Story> {
        let mut story = self.prologue(game)?.clone();
        if let Some(past @ Past { timeline, .. }) = self.past(game) {
            if past.inputs > MOST_INPUTS || past.lost() > 0 {
                return None;
            }
            let inputs = timeline.inputs().map(|(cycle, act)| (story.cycles + cycle, act.clone()));
            story.inputs.extend(inputs);
            story.cycles += timeline.now();
        }
        Some(story)
    }

    /// Where in its story the timeline of `game` begins.
    pub fn offset(&self, game: &InPlay) -> Moment {
        self.prologue(game).map(Story::end).unwrap_or_default()
    }

    /// Where in its story `game` stands.
    pub fn moment(&self, game: &InPlay) -> Moment {
        let Moment { cycle, inputs } = self.offset(game);
        let since = self.past(game).map_or(0, |past| past.inputs);
        Moment { cycle: cycle + self.now(game), inputs: inputs + since }
    }

    /// A double on its way to the act that ended at `moment`, counted from the timeline's start.
    pub fn double(&self, game: &InPlay, moment: Moment) -> Result<Double, Problem> {
        let gone = || Problem::new("the timeline does not hold that moment");
        let past = self.past(game).ok_or_else(gone)?;
        let later = past.inputs.checked_sub(moment.inputs).ok_or_else(gone)?;
        let mut way = past.timeline.lead_up(moment.cycle.saturating_sub(1), later + 1, game)?;
        way.inputs.truncate(way.inputs.len().checked_sub(later).ok_or_else(gone)?);
        let is_held = (way.cycle..=past.timeline.now()).contains(&moment.cycle);
        is_held.then(|| Double::new(way, moment.cycle)).ok_or_else(gone)
    }

    /// The seed that `game` was started with, unless it was loaded.
    pub fn seed(&self, game: &InPlay) -> Option<Seed> {
        self.prologue(game).map(|story| story.values.seed)
    }

    pub fn forget_all(&mut self) {
        self.pasts.clear();
        self.prologues.clear();
    }

    /// The cycles that `game` has run since it was started or loaded.
    pub fn now(&self, game: &InPlay) -> Cycle {
        self.past(game).map_or(0, |past| past.timeline.now())
    }

    /// The earliest cycle to which `game` can go back.
    pub fn earliest(&self, game: &InPlay) -> Result<Cycle, Problem> {
        let Some(past) = self.past(game) else { return Ok(0) };
        match (past.timeline.start(), &past.failure) {
            (Some(start), _) => Ok(start),
            (None, Some(failure)) => Err(failure.clone()),
            (None, None) => Ok(past.timeline.now()),
        }
    }

    /// Begins to replay a copy of `game` up to the end of cycle `target`.
    pub fn replay(&self, game: &InPlay, target: Cycle) -> Result<Replay, Problem> {
        self.past(game).ok_or_else(|| Problem::new("it has no past"))?.replay(game, target)
    }

    /// What `game` has done lately, to be played again for its calls.
    pub fn lately(&self, game: &InPlay) -> Result<Lately, Problem> {
        let (past, now) = (self.past(game), self.now(game));
        let is_under_way = now > 0 || past.is_some_and(|past| past.has_taken_a_line);
        let is_new = |story: &&Story| !is_under_way && story.end() == Moment::default();
        let start = self.prologue(game).filter(is_new).map(|it| it.values.clone());
        let Some(past) = past else { return Ok(Lately { start, double: None, fresh: 0 }) };
        self.earliest(game)?;
        let lead_up = past.timeline.lead_up(now.saturating_sub(1), past.fresh, game)?;
        Ok(Lately { start, double: Some(Double::new(lead_up, now)), fresh: past.fresh })
    }

    /// Makes a finished `replay` the game's true past, and gives the game as it then stands.
    pub fn adopt(&mut self, replay: Replay) -> InPlay {
        let (game, past) = replay.finish();
        self.pasts.insert(game.name, past);
        game
    }

    fn past(&self, game: &InPlay) -> Option<&Past> {
        self.pasts.get(&game.name)
    }

    fn prologue(&self, game: &InPlay) -> Option<&Story> {
        self.prologues.get(&game.name)
    }
}

/// The latest acts of a game.
#[derive(Default)]
pub(super) struct Lately {
    /// What it was started with, if it has done nothing of note since.
    pub start: Option<Values>,
    /// It is on its way to them, unless there has been no act at all.
    pub double: Option<Double>,
    /// How many of the last inputs count as latest.
    pub fresh: usize,
}
