//! The replay goals that find calls. A game's calls are not stored while it is played, so a copy
//! of the game repeats an action with tracing turned on.

use std::rc::Rc;

use tiltyard_patterns::engine::{Environment, GameInstance, SettingValues};
use tiltyard_patterns::observer::BusControl;
use tiltyard_patterns::trace::{PatternSet, Step, StepLog};
use tiltyard_patterns::{Pattern, Problem, text};

use super::{Goal, Replaying};
use crate::history::{Action, Moment, PastEvent, Replay};
use crate::state_machine::SharedState;
use crate::state_machine::modes::{Destination, Task, Transition};
use crate::xray::{ActionCalls, Calls, CallsFormat, line_heading};

impl Replaying {
    /// Shows the calls of the latest line or cycle. `None` selects every pattern.
    pub fn find_calls(
        patterns: Option<PatternSet>,
        format: CallsFormat,
        shared: &SharedState<'_>,
    ) -> Self {
        let (replay, goal) = LatestCalls::new(patterns, format, shared);
        Self { replay, goal: Box::new(goal) }
    }

    /// Shows the calls that led to `event`.
    pub fn explain(event: PastEvent, shared: &SharedState<'_>) -> Result<Self, Problem> {
        let game = shared.world.require_active()?;
        let recording = shared.recordings.get(game);
        let (replay, start) = if event.moment == Moment::default() {
            (Replay::default(), Some(recording.require_playthrough()?.values))
        } else {
            (recording.replay_to(event.moment, game, shared.registry)?, None)
        };
        Ok(Self { replay, goal: Box::new(ExplainEvent { event, start, found: None }) })
    }
}

/// Returns the calls of `pattern` in the latest line or cycle, without waiting for ticks.
pub fn latest_calls(pattern: Pattern, shared: &mut SharedState<'_>) -> StepLog {
    let patterns = [pattern].into_iter().collect();
    let (mut replay, mut goal) = LatestCalls::new(Some(patterns), CallsFormat::Steps, shared);
    while let Some(action) = replay.next_action() {
        goal.apply(action, &mut replay, shared);
    }
    goal.collect_calls(shared)
}

/// The goal of the `calls` and `diagram` commands.
#[derive(Default)]
struct LatestCalls {
    /// The patterns that the player named, if any.
    named: Option<PatternSet>,
    format: CallsFormat,
    /// How many of the last inputs are traced. Earlier ones are only applied.
    recent_inputs: usize,
    input_count: usize,
    /// The game's settings, if so little has happened that its start may be the latest action.
    start: Option<SettingValues>,
    /// The latest action so far that is worth showing.
    found: Option<ActionCalls>,
    /// Why the game cannot be replayed.
    failure: Option<Problem>,
}

impl LatestCalls {
    fn new(
        named: Option<PatternSet>,
        format: CallsFormat,
        shared: &SharedState<'_>,
    ) -> (Replay, Self) {
        let mut goal = Self { named, format, ..Self::default() };
        let Some(game) = shared.world.active() else { return (Replay::default(), goal) };
        let recording = shared.recordings.get(game);
        let replay = match recording.replay_recent(game) {
            Ok(replay) => replay,
            Err(problem) => return (Replay::default(), Self { failure: Some(problem), ..goal }),
        };
        goal.start = recording.settings_if_just_started();
        goal.recent_inputs = recording.recent_inputs;
        goal.input_count = replay.inputs_left();
        (replay, goal)
    }

    fn patterns(&self) -> PatternSet {
        self.named.unwrap_or(PatternSet::ALL)
    }

    /// Returns whether a recent action should be shown instead of an earlier one. A typing
    /// mistake, or a command that only displays something, must not hide the action before it.
    fn is_worth_showing(&self, was_accepted: bool, log: &StepLog) -> bool {
        // Even a mistake may emit an event, so events count only if nothing else was requested.
        let events_count = self.patterns().iter().eq([Pattern::Observer]);
        let is_first = self.found.is_none() && self.start.is_none();
        was_accepted && is_first
            || log.shows(|pattern| pattern != Pattern::Observer || events_count)
    }

    /// Returns all the requested calls, including the session's own.
    fn collect_calls(&mut self, shared: &mut SharedState<'_>) -> StepLog {
        let patterns = self.patterns();
        if let (None, Some(values)) = (&self.found, &self.start) {
            let calls = trace_start(values, patterns, None, shared);
            self.found = calls.map(|calls| ActionCalls { actions_ago: self.input_count, ..calls });
        }
        let mut log = StepLog::default();
        // Plugins register only at start-up, so show that if the player names this pattern.
        if self.named.is_some_and(|named| named.contains(Pattern::Plugin)) {
            let register = |env: &mut Environment| shared.registry.xray(&mut env.bus);
            log.push(Step::Heading("Start-up".into()));
            log.append(trace(patterns, None, &mut shared.output.env, register).0);
        }
        if let Some(call_log) = &shared.output.call_log {
            log.append(call_log.log(patterns, self.found.take()));
        }
        log
    }
}

impl Goal for LatestCalls {
    fn apply(&mut self, action: Action<'_>, replay: &mut Replay, shared: &mut SharedState<'_>) {
        let (patterns, is_step) = (self.patterns(), matches!(action, Action::Step));
        let actions_ago = replay.inputs_left();
        let is_recent =
            if is_step { replay.is_in_last_cycle() } else { actions_ago < self.recent_inputs };
        if !is_recent {
            return replay.apply_to_copy(&action);
        }
        let Some(copy) = &mut replay.copy else { return };
        // A quiet run shows less text than the prompt. Use the level that the run used.
        let options = shared.output.display_options();
        if is_step && !options.is_full_screen {
            shared.output.set_text_level(shared.preferences.text_level_in_run(options.text));
        }
        let apply = |env: &mut Environment| action.apply(&mut copy.game, env);
        let (log, result) = trace(patterns, None, &mut shared.output.env, apply);
        shared.output.set_text_level(options.text);

        let heading = heading(&action, &copy.game);
        if self.is_worth_showing(result.is_ok(), &log) {
            self.found = Some(ActionCalls { heading, log, actions_ago });
        }
    }

    fn finish(&mut self, _: &mut Replay, shared: &mut SharedState<'_>) -> Transition {
        if let Some(cause) = &self.failure {
            let message =
                format!("the game's own calls are missing, since it cannot be replayed: {cause}");
            shared.output.warn(&Problem::new(message));
        }
        let names = self.named.into_iter().flat_map(PatternSet::iter).map(Pattern::name);
        let title = names.chain(["calls"]).collect::<Vec<_>>().join(" ");
        let log = self.collect_calls(shared);
        let calls = Calls { title, log, conclusion: None, sources: shared.output.sources.clone() };
        match self.format {
            _ if calls.log.calls() == 0 => {
                shared.output.say(format_args!("The last line or cycle made no {}.", calls.title));
            }
            // A diagram is meant to be copied, which is not possible in full screen.
            CallsFormat::Diagram if shared.output.display_options().is_full_screen => {
                shared.output.leave_full_screen();
                shared.output.say(calls.diagram());
                return Transition::Goto(Destination::Prompt);
            }
            CallsFormat::Diagram => shared.output.say(calls.diagram()),
            CallsFormat::Steps => return Transition::Replace(Task::Step(Rc::new(calls))),
        }
        Transition::Return
    }

    fn cancel(&mut self, shared: &mut SharedState<'_>) -> Transition {
        shared.output.say("Stopped looking for the calls.");
        Transition::Return
    }
}

/// The goal of the web page's "Why?" button. It traces the last action of the replay.
struct ExplainEvent {
    event: PastEvent,
    /// The game's settings, if the event was emitted while the game started.
    start: Option<SettingValues>,
    found: Option<ActionCalls>,
}

impl Goal for ExplainEvent {
    fn apply(&mut self, action: Action<'_>, replay: &mut Replay, shared: &mut SharedState<'_>) {
        if !replay.is_finished() {
            return replay.apply_to_copy(&action);
        }
        let Some(copy) = &mut replay.copy else { return };
        let apply = |env: &mut Environment| action.apply(&mut copy.game, env);
        let (mut log, _) = trace(PatternSet::ALL, Some(&self.event), &mut shared.output.env, apply);
        log.cause.get_or_insert_with(|| default_cause(&action));
        let heading = heading(&action, &copy.game);
        self.found = Some(ActionCalls { heading, log, actions_ago: 0 });
    }

    fn finish(&mut self, _: &mut Replay, shared: &mut SharedState<'_>) -> Transition {
        if let Some(values) = &self.start {
            self.found = trace_start(values, PatternSet::ALL, Some(&self.event), shared);
        }
        let Some(found) = self.found.take().filter(|found| found.log.calls() > 0) else {
            shared.output.say("No calls were found for that event.");
            return Transition::Return;
        };
        let mut log = StepLog::default();
        log.push(Step::Heading(found.heading));
        log.append(found.log);
        log.cause.get_or_insert_with(|| "The game has just started, with these settings.".into());
        let sources = shared.output.sources.clone();
        let calls = Calls { title: "calls".into(), log, conclusion: None, sources };
        Transition::Replace(Task::Step(Rc::new(calls)))
    }

    fn cancel(&mut self, _: &mut SharedState<'_>) -> Transition {
        Transition::Return
    }
}

/// Runs `play`, and returns its calls of `patterns` with its result. With an `event` that has a
/// text, only the calls that lead to that event are returned.
///
/// This uses the real environment, so the real observers are asked which events they want. They
/// are not notified a second time.
fn trace<T>(
    patterns: PatternSet,
    event: Option<&PastEvent>,
    env: &mut Environment,
    play: impl FnOnce(&mut Environment) -> T,
) -> (StepLog, T) {
    env.bus.begin_dry_run(patterns);
    if let Some(PastEvent { text: Some(text), repeats, .. }) = event {
        env.bus.focus_on(text, *repeats);
    }
    let result = play(env);
    (env.bus.end_dry_run(), result)
}

/// Starts a copy of the active game with `values`, and returns the calls that this makes.
fn trace_start(
    values: &SettingValues,
    patterns: PatternSet,
    event: Option<&PastEvent>,
    shared: &mut SharedState<'_>,
) -> Option<ActionCalls> {
    let kind = &shared.world.active()?.kind;
    let start = |env: &mut Environment| GameInstance::start(kind, values, shared.registry, env);
    let (log, _) = trace(patterns, event, &mut shared.output.env, start);
    Some(ActionCalls { heading: format!("The start of {}", kind.name), log, actions_ago: 0 })
}

/// Returns the heading for the calls of `action`, which has just been applied to `game`.
fn heading(action: &Action<'_>, game: &GameInstance) -> String {
    match action {
        Action::Step => format!("The cycle that led to: {}", game.game.status()),
        Action::Play(line) => line_heading(line),
        Action::Feed(reading, _) => format!("Line {} of {}", reading.line, reading.file),
        Action::Undo(_) => line_heading("undo"),
        Action::Redo(_) => line_heading("redo"),
    }
}

/// Explains an event that `action` caused, if the game gave no explanation of its own.
fn default_cause(action: &Action<'_>) -> String {
    match action {
        Action::Step => "The game's own rules did this during a cycle.".into(),
        Action::Play(line) => {
            format!("This is the response to the command {}.", text::quoted(line))
        }
        Action::Feed(reading, line) => {
            format!(
                "This is the response to line {} of the file, {}.",
                reading.line,
                text::quoted(line)
            )
        }
        Action::Undo(_) => {
            "You chose undo, which reverts the latest command in the history.".into()
        }
        Action::Redo(_) => "You chose redo, which executes the latest undone command again.".into(),
    }
}
