//! Retracing: a copy of the game plays its latest acts again, and this time their calls are kept.

use tiltyard_patterns::engine::{InPlay, Stage, Values};
use tiltyard_patterns::trace::{Patterns, Step, Tape};
use tiltyard_patterns::{Pattern, Problem, text};

use super::act::Act;
use super::desk::Desk;
use super::double::{heading, heading_of_start, rehearse};
use super::journal::Retraced;
use super::protocol::Progress;
use super::timelines::Lately;
use super::words::ADDED_WORDS;

pub(super) struct Retrace {
    patterns: Patterns,
    /// Plugins register only at start-up, so that is shown to whoever names the pattern.
    shows_start_up: bool,
    /// What is still to be played.
    lately: Lately,
    /// The latest act so far that is worth showing.
    found: Option<Retraced>,
    /// Why the game's own calls cannot be had.
    pub failure: Option<Problem>,
}

impl Retrace {
    /// Gets ready to find the calls of `patterns`, or of all of them.
    pub fn new(patterns: Option<Patterns>, desk: &Desk<'_>) -> Self {
        let lately = desk.world.active().map(|game| desk.timelines.lately(game)).transpose();
        Self {
            patterns: patterns.unwrap_or(Patterns::ALL),
            shows_start_up: patterns.is_some_and(|patterns| patterns.has(Pattern::Plugin)),
            failure: lately.as_ref().err().cloned(),
            lately: lately.ok().flatten().unwrap_or_default(),
            found: None,
        }
    }

    /// `None` once it has arrived.
    pub fn progress(&self) -> Option<Progress> {
        let not_begun = self.lately.start.as_ref().map(|_| Progress { cycles: 0, total: None });
        not_begun.or_else(|| self.lately.double.as_ref()?.route.progress())
    }

    /// Plays the next act. What the game answers was dealt with the first time.
    pub fn advance(&mut self, desk: &mut Desk<'_>) {
        if let Some(values) = self.lately.start.take() {
            return self.retrace_start(&values, desk);
        }
        let Some(double) = &mut self.lately.double else { return };
        let act = double.route.next_act();
        let is_recent = match act {
            Act::Step => double.route.is_in_last_cycle(),
            _ => double.route.inputs_left() < self.lately.fresh,
        };
        if !is_recent {
            _ = act.on(&mut double.game, &mut double.unseen);
            return;
        }
        // A quiet run's text wanted less than the prompt's does.
        let text = desk.voice.showing().text;
        if matches!(act, Act::Step) && !desk.voice.showing().is_full_screen {
            desk.voice.show_text(desk.preferences.text_in_a_run(text));
        }
        let (tape, result) =
            rehearse(self.patterns, &mut desk.voice.stage, |stage| act.on(&mut double.game, stage));
        desk.voice.show_text(text);

        let (heading, acts_ago) = (heading(&act, &double.game), double.route.inputs_left());
        if self.is_worth_showing(&act, result.is_ok(), &tape) {
            self.found = Some(Retraced { heading, tape, acts_ago });
        }
    }

    /// All the calls that were asked for, the session's own among them.
    pub fn finish(&mut self, desk: &mut Desk<'_>) -> Tape {
        let mut tape = Tape::default();
        if self.shows_start_up {
            let register = |stage: &mut Stage| desk.registry.xray(&mut stage.bus);
            tape.push(Step::Heading("Start-up".into()));
            tape.append(rehearse(self.patterns, &mut desk.voice.stage, register).0);
        }
        if let Some(journal) = &desk.voice.journal {
            tape.append(journal.tape(self.patterns, self.found.take()));
        }
        tape
    }

    fn retrace_start(&mut self, values: &Values, desk: &mut Desk<'_>) {
        let Some(InPlay { kind, .. }) = desk.world.active() else { return };
        let start = |stage: &mut Stage| InPlay::start(kind, values, desk.registry, stage);
        self.found = Some(Retraced {
            heading: heading_of_start(kind),
            tape: rehearse(self.patterns, &mut desk.voice.stage, start).0,
            acts_ago: self.lately.double.as_ref().map_or(0, |double| double.route.inputs_left()),
        });
    }

    /// Whether a recent `act` is shown in place of an earlier one. A slip of the finger, or a
    /// look at the state, must not hide what came before it.
    fn is_worth_showing(&self, act: &Act<'_>, was_taken: bool, tape: &Tape) -> bool {
        // Even a mistake may emit an event, so events count only for someone who asks for no more.
        let events_count = self.patterns.iter().eq([Pattern::Observer]);
        match act {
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
