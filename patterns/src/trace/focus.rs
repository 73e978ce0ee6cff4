//! A filter that limits a log to the steps that led to one event, and finds the event's cause.

use std::collections::BTreeMap;

use super::Pattern;
use super::call::truncated;
use super::log::StepLog;
use super::step::Step;

/// Names something whose cause a later event may need: a kind, and a number within that kind.
pub type CauseKey = (&'static str, u64);

/// A filter that keeps only the steps that led to one event.
///
/// It keeps the calls since the game last started on something else: since a `Trace` event, or the
/// first call after other output. If the cause lies further back, the game must
/// [remember](crate::Bus::remember_cause) it.
pub(crate) struct Focus {
    /// The event's text, truncated as it is in a step.
    target: String,
    /// The number of news events with the same text that come before the target.
    repeats_left: usize,
    state: Search,
    /// The cause that the game gave for its next event.
    next_cause: Option<String>,
    /// Whether the event that is being emitted is in the news feed. Only those can be the target.
    pub is_news: bool,
    remembered: BTreeMap<CauseKey, (StepLog, String)>,
}

#[derive(PartialEq, Eq)]
enum Search {
    Collecting,
    /// The calls so far led to another event. The target may still follow without further calls.
    AfterOtherEvent,
    Found,
}

impl Focus {
    pub fn on(text: &str, repeats: usize) -> Self {
        Self {
            target: truncated(text),
            repeats_left: repeats,
            state: Search::Collecting,
            next_cause: None,
            is_news: true,
            remembered: BTreeMap::new(),
        }
    }

    pub fn has_found(&self) -> bool {
        self.state == Search::Found
    }

    /// Clears `log`, unless the target has been found or a call has not returned yet.
    pub fn restart(&mut self, log: &mut StepLog) {
        self.replace(log, StepLog::default());
    }

    /// Adds `step` to `log`, unless the target and the calls around it are already complete.
    pub fn record(&mut self, step: Step, log: &mut StepLog) {
        match (&step, &self.state) {
            (_, Search::Found) if !log.has_open_call() => return,
            (_, Search::Found) => {}
            (Step::Output(text, _), _) => self.check_output(text, log),
            (_, Search::AfterOtherEvent) if step.pattern() != Some(Pattern::Observer) => {
                self.restart(log);
            }
            _ => {}
        }
        if let Step::Cause(cause, _) = &step {
            self.next_cause = Some(cause.clone());
        }
        log.push(step);
    }

    /// Moves the steps in `log` aside, together with a `description` of them.
    pub fn remember(&mut self, key: CauseKey, description: String, log: &mut StepLog) {
        let steps = self.replace(log, StepLog::default()).unwrap_or_default();
        self.remembered.insert(key, (steps, description));
    }

    /// Puts the steps that were remembered under `key` back into `log`, and returns their
    /// description.
    pub fn recall(&mut self, key: CauseKey, log: &mut StepLog) -> Option<String> {
        let (steps, description) = self.remembered.get(&key)?.clone();
        self.replace(log, steps);
        Some(description)
    }

    fn check_output(&mut self, text: &str, log: &mut StepLog) {
        let (cause, is_same_text) = (self.next_cause.take(), self.is_news && text == self.target);
        if is_same_text && self.repeats_left == 0 {
            log.cause = cause;
            self.state = Search::Found;
        } else {
            self.repeats_left -= usize::from(is_same_text);
            self.state = Search::AfterOtherEvent;
        }
    }

    /// Returns the old steps, or `None` if they are still needed and so were not replaced.
    fn replace(&mut self, log: &mut StepLog, steps: StepLog) -> Option<StepLog> {
        if self.has_found() || log.has_open_call() {
            return None;
        }
        self.state = Search::Collecting;
        Some(std::mem::replace(log, steps))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::{Call, CallEnd, CallStack};

    /// Runs `script` with a focus on the event `!`, after `repeats` earlier ones.
    ///
    /// A bracket is a call or a return, `n` a note, `o` an Observer note, a capital letter a cause,
    /// `?` another event and `.` a `Trace` event. `>` remembers the steps, and `<` recalls them.
    fn run(script: &str, repeats: usize) -> (StepLog, bool) {
        let (mut focus, mut log, mut stack) =
            (Focus::on("!", repeats), StepLog::default(), CallStack::default());
        let here = std::panic::Location::caller();
        for mark in script.chars() {
            let log = &mut log;
            match mark {
                '(' => focus.record(stack.enter(Pattern::State, Call::new("A", "a")), log),
                ')' => focus.record(stack.leave(CallEnd::default()).unwrap(), log),
                'n' => focus.record(Step::Note(Pattern::State, mark.into(), here), log),
                'o' => focus.record(Step::Note(Pattern::Observer, mark.into(), here), log),
                'A'..='Z' => focus.record(Step::Cause(mark.into(), here), log),
                '!' | '?' => focus.record(Step::Output(mark.into(), here), log),
                '>' => focus.remember(("key", 1), "earlier".into(), log),
                '<' => assert_eq!(focus.recall(("key", 1), log).unwrap(), "earlier"),
                _ => focus.restart(log),
            }
        }
        (log, focus.has_found())
    }

    /// Returns the steps of `script` that are kept, and whether the event was found.
    fn kept(script: &str) -> (String, bool) {
        let (log, has_found) = run(script, 0);
        let marks = log.steps().iter().map(|step| match step {
            Step::Call(..) => "(",
            Step::Return(..) => ")",
            Step::Note(_, text, _)
            | Step::Heading(text)
            | Step::Output(text, _)
            | Step::Cause(text, _) => text,
        });
        (marks.collect(), has_found)
    }

    #[test]
    fn steps_before_a_trace_event_or_another_event_are_dropped() {
        assert_eq!(kept("().n!"), ("n!".into(), true));
        assert_eq!(kept("()?n!"), ("n!".into(), true));
        assert_eq!(kept("().n?"), ("n?".into(), false));
    }

    #[test]
    fn an_event_that_directly_follows_another_keeps_its_calls() {
        assert_eq!(kept("()?o!").0, "()?o!");
    }

    #[test]
    fn a_call_is_never_separated_from_its_return() {
        assert_eq!(kept("(n.?n!n)").0, "(n?n!n)");
        assert_eq!(kept("n>(n<!)").0, "(n!)");
    }

    #[test]
    fn steps_after_the_target_are_ignored() {
        assert_eq!(kept("(!?n).n?()"), ("(!?n)".into(), true));
        assert_eq!(kept("n>()!><").0, "()!");
    }

    #[test]
    fn a_cause_belongs_only_to_the_next_event() {
        let cause = |script, repeats| run(script, repeats).0.cause;
        assert_eq!(cause("A?Bo!C?", 0).as_deref(), Some("B"));
        assert_eq!(cause("A?!", 0), None);
        assert_eq!(cause("A!B?C!D!", 1).as_deref(), Some("C"));
    }

    #[test]
    fn recalled_steps_replace_those_in_between() {
        assert_eq!(kept("()A?>n.n?<B!").0, "()A?B!");
    }
}
