//! The tracer: what a bus needs to turn calls into events, or to keep them on a tape.

use std::fmt::{self, Display};
use std::rc::Rc;

use serde::Serialize;

use super::call::Origin;
use super::focus::Focus;
use super::names::TypeName;
use super::pattern::{Pattern, Patterns};
use super::sources::Sources;
use super::step::{Stack, Step};
use super::tape::Tape;
use super::values::{Values, clipped};
use crate::support::topic::Topic;

#[derive(Default)]
pub(crate) struct Tracer {
    /// The patterns that are traced.
    pub patterns: Patterns,
    pub stack: Stack,
    /// While there is one, steps go onto it and are no events.
    pub tape: Option<Tape>,
    /// With one, the tape keeps only what led up to one event.
    pub focus: Option<Focus>,
    /// Made when it is first needed, unless a host has given a better one.
    pub sources: Option<Rc<Sources>>,
    /// The topics that come in floods and have been shown since the game began to act.
    shown: Vec<Topic>,
}

impl Tracer {
    pub fn let_act(&mut self, game: TypeName) {
        self.stack.let_act(game);
        self.shown.clear();
    }

    /// True the first time that it is asked of `topic` in this line or cycle.
    pub fn is_first(&mut self, topic: Topic) -> bool {
        let is_first = !self.shown.contains(&topic);
        self.shown.extend(is_first.then_some(topic));
        is_first
    }

    /// Keeps what the game says, where that is what came of the calls before it.
    pub fn overhear(&mut self, text: impl Display, origin: Origin) {
        let Some(tape) = &self.tape else { return };
        let follows_calls = tape.steps().last().and_then(Step::pattern).is_some();
        if follows_calls || self.patterns.has(Pattern::Observer) {
            self.take(Step::Told(clipped(text), origin), 0);
        }
    }

    /// Notes that the game has done some small thing, and so turns to another.
    pub fn pass_small_step(&mut self) {
        if let (Some(focus), Some(tape)) = (&mut self.focus, &mut self.tape) {
            focus.start_over(tape);
        }
    }

    /// Puts `step` on the tape if there is one, and else gives it as an event.
    pub fn take(&mut self, step: Step, depth: usize) -> Option<(Topic, Traced)> {
        if let Some(tape) = &mut self.tape {
            match &mut self.focus {
                Some(focus) => focus.take(step, tape),
                None => tape.push(step),
            }
            return None;
        }
        let (pattern, sources) = (step.pattern()?, self.sources.get_or_insert_default());
        let place = sources.place(&step)?;
        let traced = Traced {
            pattern: pattern.name(),
            text: step.to_string(),
            file: place.short_file().into(),
            line: place.line,
            depth,
            kind: Kind::of(step),
        };
        Some((pattern.topic(), traced))
    }
}

/// A step as an event.
#[derive(Serialize)]
pub(crate) struct Traced {
    pattern: &'static str,
    text: String,
    file: String,
    line: u32,
    depth: usize,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Kind {
    Call { from: TypeName, to: TypeName, method: &'static str, args: Values, state: Values },
    Return { method: &'static str, result: String, remark: String, state: Values },
    Note,
}

impl Kind {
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

impl Display for Traced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pattern, text, file, line, depth, .. } = self;
        write!(f, "{:<56}  {file}:{line}", format!("  [{pattern}] {}{text}", "  ".repeat(*depth)))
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

    fn taped(tracer: &Tracer) -> Vec<String> {
        tracer.tape.iter().flat_map(Tape::steps).map(Step::to_string).collect()
    }

    #[test]
    fn a_topic_is_first_once_in_each_act() {
        let (mut tracer, topic) = (Tracer::default(), Pattern::State.topic());
        assert!(tracer.is_first(topic) && !tracer.is_first(topic));
        tracer.let_act(TypeName("Farm"));
        assert!(tracer.is_first(topic));
    }

    #[test]
    fn what_a_game_says_is_kept_after_a_call_or_when_observers_are_traced() {
        let mut tracer = Tracer { tape: Some(Tape::default()), ..Tracer::default() };
        tracer.take(note(), 0);
        tracer.overhear("a", Location::caller());
        tracer.overhear("b", Location::caller());
        tracer.patterns = Patterns::ALL;
        tracer.overhear("c", Location::caller());
        assert_eq!(taped(&tracer), ["note", "the game says: a", "the game says: c"]);
    }

    #[test]
    fn a_small_step_clears_only_a_tape_that_has_a_focus() {
        let mut tracer = Tracer { tape: Some(Tape::default()), ..Tracer::default() };
        tracer.take(note(), 0);
        tracer.pass_small_step();
        assert_eq!(taped(&tracer), ["note"]);
        tracer.focus = Some(Focus::on("a"));
        tracer.pass_small_step();
        assert_eq!(taped(&tracer), [""; 0]);
    }

    #[test]
    fn an_event_says_which_kind_of_step_it_is() {
        let steps = Stack::default().walk(Pattern::State, Call::new("A", "a"));
        let steps = steps.into_iter().map(|(_, step)| step).chain([note()]);
        let kinds = steps.map(|step| json!(Kind::of(step))["kind"].take());
        assert_eq!(kinds.collect::<Vec<_>>(), ["call", "return", "note"]);
    }
}
