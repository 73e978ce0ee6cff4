//! Retracing: a copy of the game plays its latest acts again, and this time their calls are kept.

use std::iter::Peekable;
use std::vec;

use tiltyard_patterns::engine::{InPlay, Stage, Values};
use tiltyard_patterns::memento::{Cycle, LeadUp};
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::trace::{Patterns, Step, Tape};

use super::act::Act;
use super::desk::Desk;
use super::journal::{Retraced, heading_of};
use super::protocol::Progress;
use super::timelines::Lately;
use super::words::ADDED_WORDS;
use crate::{Pattern, Problem, text};

pub(super) struct Retrace {
    patterns: Patterns,
    /// Plugins register only at start-up, so that is shown to whoever names the pattern.
    shows_start_up: bool,
    /// What the game was started with, while that start is still to be played.
    start: Option<Values>,
    copy: Option<Double>,
    /// The latest act so far that is worth showing.
    found: Option<Retraced>,
    /// Why the game's own calls cannot be had.
    pub failure: Option<Problem>,
}

/// A copy of the game on its way from a snapshot to the present.
struct Double {
    game: InPlay,
    from: Cycle,
    cycle: Cycle,
    now: Cycle,
    inputs: Peekable<vec::IntoIter<(Cycle, Act<'static>)>>,
    fresh: usize,
    unseen: Stage,
}

impl Retrace {
    /// Gets ready to find the calls of `patterns`, or of all of them.
    pub fn new(patterns: Option<Patterns>, desk: &Desk<'_>) -> Self {
        let lately = desk.world.active().map(|game| desk.timelines.lately(game)).transpose();
        let failure = lately.as_ref().err().cloned();
        let (start, copy) = lately.ok().flatten().map(split).unwrap_or_default();
        Self {
            shows_start_up: patterns.is_some_and(|patterns| patterns.has(Pattern::Plugin)),
            patterns: patterns.unwrap_or_else(|| Pattern::ALL.iter().copied().collect()),
            start,
            copy,
            found: None,
            failure,
        }
    }

    /// `None` once it has arrived.
    pub fn progress(&self) -> Option<Progress> {
        let copy = self.copy.as_ref().filter(|copy| copy.cycle < copy.now || copy.inputs.len() > 0);
        let (cycles, total) =
            copy.map_or((0, 0), |copy| (copy.cycle - copy.from, copy.now - copy.from));
        (self.start.is_some() || copy.is_some()).then_some(Progress { cycles, total: Some(total) })
    }

    /// Plays the next act. What the game answers was dealt with the first time.
    pub fn advance(&mut self, desk: &mut Desk<'_>) {
        let stage = &mut desk.voice.stage;
        if let (Some(values), Some(game)) = (self.start.take(), desk.world.active()) {
            let start =
                |stage: &mut Stage| _ = InPlay::start(&game.kind, &values, desk.registry, stage);
            let acts_ago = self.copy.as_ref().map_or(0, |copy| copy.inputs.len());
            let (heading, tape) =
                (format!("The start of {}", game.kind.name), rehearse(self.patterns, stage, start));
            self.found = Some(Retraced { heading, tape, acts_ago });
            return;
        }
        let Some(copy) = &mut self.copy else { return };
        let input = copy.inputs.next_if(|(cycle, _)| *cycle == copy.cycle);
        let (act, acts_ago) = (input.map_or(Act::Step, |(_, act)| act), copy.inputs.len());
        copy.cycle += Cycle::from(matches!(act, Act::Step));
        let is_latest = match &act {
            Act::Step => copy.cycle == copy.now,
            _ => acts_ago < copy.fresh,
        };
        if !is_latest {
            _ = act.on(&mut copy.game, &mut copy.unseen);
            return;
        }
        let mut is_taken = false;
        let tape = rehearse(self.patterns, stage, |stage| {
            is_taken = act.on(&mut copy.game, stage).is_ok();
        });
        // A slip of the finger, or a look at the state, must not hide what came before it.
        let only_observer = self.patterns.iter().eq([Pattern::Observer]);
        let is_telling = tape.shows(|pattern| pattern != Pattern::Observer || only_observer)
            && (is_taken || !is_the_sessions(&act));
        if is_telling || matches!(act, Act::Step) || (is_taken && self.found.is_none()) {
            self.found = Some(Retraced { heading: heading(&act, &copy.game), tape, acts_ago });
        }
    }

    /// All the calls that were asked for, the session's own among them.
    pub fn finish(self, desk: &mut Desk<'_>) -> Tape {
        let mut tape = Tape::default();
        if self.shows_start_up {
            tape.push(Step::Heading("Start-up".into()));
            tape.append(rehearse(self.patterns, &mut desk.voice.stage, |stage| {
                desk.registry.xray(&mut stage.bus);
            }));
        }
        if let Some(journal) = &desk.voice.journal {
            tape.append(journal.tape(self.patterns, self.found));
        }
        tape
    }
}

fn split(Lately { start, lead_up, now, fresh }: Lately) -> (Option<Values>, Option<Double>) {
    let copy = lead_up.map(|LeadUp { originator: game, cycle, inputs }| {
        let inputs = inputs.into_iter().peekable();
        Double { game, from: cycle, cycle, now, inputs, fresh, unseen: Stage::unseen() }
    });
    (start, copy)
}

/// Lets `play` use the real stage, so that the real observers are asked what they want.
fn rehearse(patterns: Patterns, stage: &mut Stage, play: impl FnOnce(&mut Stage)) -> Tape {
    stage.bus.begin_rehearsal(patterns);
    play(stage);
    stage.bus.end_rehearsal()
}

/// Whether the game got this line only because it is asked before the session's later words are.
fn is_the_sessions(act: &Act<'_>) -> bool {
    let Act::Play(line) = act else { return false };
    ADDED_WORDS.iter().any(|word| text::first_word(line).0.eq_ignore_ascii_case(word))
}

fn heading(act: &Act<'_>, game: &InPlay) -> String {
    match act {
        Act::Step => format!("The cycle that led to: {}", game.game.status()),
        Act::Play(line) => heading_of(line),
        Act::Feed(reading, _) => format!("Line {} of {}", reading.line, reading.file),
        Act::Undo => heading_of("undo"),
        Act::Redo => heading_of("redo"),
    }
}
