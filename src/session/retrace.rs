//! Retracing: a copy of the game plays its latest acts again, and this time their calls are kept.

use tiltyard_patterns::engine::{InPlay, Stage, Values};
use tiltyard_patterns::trace::{Patterns, Step, Tape};

use super::act::Act;
use super::desk::Desk;
use super::double::{Double, heading, rehearse};
use super::journal::Retraced;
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
    double: Option<Double>,
    /// The latest act so far that is worth showing.
    found: Option<Retraced>,
    /// Why the game's own calls cannot be had.
    pub failure: Option<Problem>,
}

impl Retrace {
    /// Gets ready to find the calls of `patterns`, or of all of them.
    pub fn new(patterns: Option<Patterns>, desk: &Desk<'_>) -> Self {
        let mut retrace = Self {
            patterns: patterns.unwrap_or_else(|| Pattern::ALL.iter().copied().collect()),
            shows_start_up: patterns.is_some_and(|patterns| patterns.has(Pattern::Plugin)),
            start: None,
            double: None,
            found: None,
            failure: None,
        };
        match desk.world.active().map(|game| desk.timelines.lately(game)) {
            Some(Ok(Lately { start, lead_up, now, fresh })) => {
                retrace.start = start;
                retrace.double = lead_up.map(|lead_up| Double::new(lead_up, now, fresh));
            }
            Some(Err(problem)) => retrace.failure = Some(problem),
            None => {}
        }
        retrace
    }

    /// `None` once it has arrived.
    pub fn progress(&self) -> Option<Progress> {
        let not_begun = self.start.as_ref().map(|_| Progress { cycles: 0, total: None });
        not_begun.or_else(|| self.double.as_ref()?.progress())
    }

    /// Plays the next act. What the game answers was dealt with the first time.
    pub fn advance(&mut self, desk: &mut Desk<'_>) {
        if let Some(values) = self.start.take() {
            return self.retrace_start(&values, desk);
        }
        let Some(double) = &mut self.double else { return };
        let (act, is_recent) = double.next_act();
        if !is_recent {
            _ = act.on(&mut double.game, &mut double.unseen);
            return;
        }
        // A quiet run's text wanted less than the prompt's does.
        let text = desk.voice.showing().text;
        if matches!(act, Act::Step) && !desk.voice.showing().is_full_screen {
            _ = desk.voice.switch(|showing| showing.text = desk.preferences.text_in_a_run(text));
        }
        let (tape, result) =
            rehearse(self.patterns, &mut desk.voice.stage, |stage| act.on(&mut double.game, stage));
        _ = desk.voice.switch(|showing| showing.text = text);

        let (heading, acts_ago) = (heading(&act, &double.game), double.inputs.0.len());
        if self.is_worth_showing(&act, result.is_ok(), &tape) {
            self.found = Some(Retraced { heading, tape, acts_ago });
        }
    }

    /// All the calls that were asked for, the session's own among them.
    pub fn finish(self, desk: &mut Desk<'_>) -> Tape {
        let mut tape = Tape::default();
        if self.shows_start_up {
            let register = |stage: &mut Stage| desk.registry.xray(&mut stage.bus);
            tape.push(Step::Heading("Start-up".into()));
            tape.append(rehearse(self.patterns, &mut desk.voice.stage, register).0);
        }
        if let Some(journal) = &desk.voice.journal {
            tape.append(journal.tape(self.patterns, self.found));
        }
        tape
    }

    fn retrace_start(&mut self, values: &Values, desk: &mut Desk<'_>) {
        let Some(InPlay { kind, .. }) = desk.world.active() else { return };
        let start = |stage: &mut Stage| InPlay::start(kind, values, desk.registry, stage);
        self.found = Some(Retraced {
            heading: format!("The start of {}", kind.name),
            tape: rehearse(self.patterns, &mut desk.voice.stage, start).0,
            acts_ago: self.double.as_ref().map_or(0, |double| double.inputs.0.len()),
        });
    }

    /// Whether a recent `act` is shown in place of an earlier one. A slip of the finger, or a
    /// look at the state, must not hide what came before it.
    fn is_worth_showing(&self, act: &Act<'_>, was_taken: bool, tape: &Tape) -> bool {
        // Even a mistake may emit an event, so events count only for someone who asks for no more.
        let events_count = self.patterns.iter().eq([Pattern::Observer]);
        match act {
            Act::Step => true,
            _ if was_taken && self.found.is_none() => true,
            Act::Play(line) if !was_taken && is_the_sessions(line) => false,
            _ => tape.shows(|pattern| pattern != Pattern::Observer || events_count),
        }
    }
}

/// Whether the game got `line` only because it is asked before the session's later words are.
fn is_the_sessions(line: &str) -> bool {
    ADDED_WORDS.iter().any(|word| text::first_word(line).0.eq_ignore_ascii_case(word))
}
