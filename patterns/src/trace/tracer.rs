//! The tracing state of a bus. It converts steps to events, or stores them in a log.

use std::fmt::Display;
use std::rc::Rc;

use derive_more::Display;
use serde::Serialize;

use super::call::{NamedValues, Origin, truncated};
use super::focus::Focus;
use super::log::StepLog;
use super::sources::Sources;
use super::step::{CallStack, Step};
use super::type_name::TypeName;
use super::{Pattern, PatternSet};
use crate::support::topic::Topic;

#[derive(Default)]
pub(crate) struct Tracer {
    pub patterns: PatternSet,
    pub stack: CallStack,
    /// Set during a dry run. Steps are then stored here instead of being emitted.
    pub log: Option<StepLog>,
    /// If set, the log keeps only the steps that led to one event.
    pub focus: Option<Focus>,
    /// Set by the host, or else created on first use with only this crate's source.
    pub sources: Option<Rc<Sources>>,
    /// The frequent topics that have already been shown in this line or cycle.
    shown: Vec<Topic>,
}

impl Tracer {
    pub fn set_current_game(&mut self, game: TypeName) {
        self.stack.set_current_game(game);
        self.shown.clear();
    }

    /// Returns true the first time that it is called with `topic` in this line or cycle.
    pub fn is_first_of(&mut self, topic: Topic) -> bool {
        let is_first = !self.shown.contains(&topic);
        if is_first {
            self.shown.push(topic);
        }
        is_first
    }

    /// Stores the game's output if it directly follows a traced step, or if Observer is traced.
    pub fn record_output(&mut self, text: impl Display, origin: Origin) {
        let Some(log) = &self.log else { return };
        let follows_calls = log.steps().last().and_then(Step::pattern).is_some();
        if follows_calls || self.patterns.contains(Pattern::Observer) {
            self.handle(Step::Output(truncated(text), origin), 0);
        }
    }

    /// Tells the focus that the game has finished one small action and starts another.
    pub fn restart_focus(&mut self) {
        if let Some((focus, log)) = self.focus_and_log() {
            focus.restart(log);
        }
    }

    /// Returns `None` unless an event is being explained.
    #[inline]
    pub fn focus_and_log(&mut self) -> Option<(&mut Focus, &mut StepLog)> {
        self.focus.as_mut().zip(self.log.as_mut())
    }

    /// Stores `step` if there is a log. Otherwise returns it as an event to emit.
    pub fn handle(&mut self, step: Step, depth: usize) -> Option<(Topic, StepEvent)> {
        if let Some(log) = &mut self.log {
            match &mut self.focus {
                Some(focus) => focus.record(step, log),
                None => log.push(step),
            }
            return None;
        }
        let (pattern, sources) = (step.pattern()?, self.sources.get_or_insert_default());
        let place = sources.line_of(&step)?;
        let traced = StepEvent {
            pattern: pattern.name(),
            text: step.to_string(),
            file: place.short_file().into(),
            line: place.line,
            depth,
            kind: StepKind::of(step),
        };
        Some((pattern.topic(), traced))
    }
}

/// A step in the form of an event.
#[derive(Display, Serialize)]
#[display("{:<56}  {file}:{line}", format!("  [{pattern}] {}{text}", "  ".repeat(*depth)))]
pub(crate) struct StepEvent {
    pattern: &'static str,
    text: String,
    file: String,
    line: u32,
    depth: usize,
    #[serde(flatten)]
    kind: StepKind,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum StepKind {
    Call {
        from: TypeName,
        to: TypeName,
        method: &'static str,
        args: NamedValues,
        state: NamedValues,
    },
    Return {
        method: &'static str,
        result: String,
        remark: String,
        state: NamedValues,
    },
    Note,
}

impl StepKind {
    fn of(step: Step) -> Self {
        match step {
            Step::Call(_, request) => Self::Call {
                from: request.caller(),
                to: request.to,
                method: request.method,
                args: request.args.clone(),
                state: request.state.clone(),
            },
            Step::Return(_, request, reply) => Self::Return {
                method: request.method,
                result: if reply.result.is_empty() { "()".into() } else { reply.result },
                remark: reply.remark,
                state: reply.state,
            },
            _ => Self::Note,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::Location;

    use serde_json::json;

    use super::*;
    use crate::trace::Call;

    fn note() -> Step {
        Step::Note(Pattern::State, "note".into(), Location::caller())
    }

    fn logged(tracer: &Tracer) -> Vec<String> {
        tracer.log.iter().flat_map(StepLog::steps).map(Step::to_string).collect()
    }

    #[test]
    fn a_topic_is_first_once_in_each_line_or_cycle() {
        let (mut tracer, topic) = (Tracer::default(), Pattern::State.topic());
        assert!(tracer.is_first_of(topic) && !tracer.is_first_of(topic));
        tracer.set_current_game(TypeName("Farm"));
        assert!(tracer.is_first_of(topic));
    }

    #[test]
    fn output_is_stored_after_a_call_or_when_observer_is_traced() {
        let mut tracer = Tracer { log: Some(StepLog::default()), ..Tracer::default() };
        tracer.handle(note(), 0);
        tracer.record_output("a", Location::caller());
        tracer.record_output("b", Location::caller());
        tracer.patterns = PatternSet::ALL;
        tracer.record_output("c", Location::caller());
        assert_eq!(logged(&tracer), ["note", "the game says: a", "the game says: c"]);
    }

    #[test]
    fn restarting_clears_the_log_only_if_there_is_a_focus() {
        let mut tracer = Tracer { log: Some(StepLog::default()), ..Tracer::default() };
        tracer.handle(note(), 0);
        tracer.restart_focus();
        assert_eq!(logged(&tracer), ["note"]);
        tracer.focus = Some(Focus::on("a", 0));
        tracer.restart_focus();
        assert_eq!(logged(&tracer), [""; 0]);
    }

    #[test]
    fn an_event_says_which_kind_of_step_it_is() {
        let steps = CallStack::default().steps_of(Pattern::State, Call::new("A", "a"));
        let steps = steps.into_iter().map(|(_, step)| step).chain([note()]);
        let kinds = steps.map(|step| json!(StepKind::of(step))["kind"].take());
        assert_eq!(kinds.collect::<Vec<_>>(), ["call", "return", "note"]);
    }
}
