//! A log that stores steps for later viewing.

use super::Pattern;
use super::step::Step;

/// The maximum number of calls and notes in a log. Later ones are only counted.
const MAX_CALLS: usize = 2000;

/// A list of steps. If it contains the start of a call, it also gets the return.
#[derive(Debug, Default, Clone)]
pub struct StepLog {
    steps: Vec<Step>,
    calls: usize,
    omitted: usize,
    /// The number of stored calls that have not returned yet.
    open: usize,
    /// The number of omitted calls that have not returned yet.
    open_omitted: usize,
    /// The game's own explanation of the event that these steps led to.
    pub cause: Option<String>,
}

impl StepLog {
    /// Returns every step.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Returns every step with its depth, which is the number of calls that enclose it.
    pub fn nested(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.steps.iter().scan(0_usize, |open, step| {
            *open = open.saturating_sub(matches!(step, Step::Return(..)).into());
            let depth = *open;
            *open += usize::from(matches!(step, Step::Call(..)));
            Some((depth, step))
        })
    }

    /// Returns the number of stored calls and notes.
    pub fn calls(&self) -> usize {
        self.calls
    }

    /// Returns the number of calls and notes that did not fit.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    pub(super) fn has_open_call(&self) -> bool {
        self.open > 0
    }

    /// Returns whether any step belongs to a pattern for which `predicate` returns true.
    pub fn shows(&self, predicate: impl Fn(Pattern) -> bool) -> bool {
        self.steps.iter().filter_map(Step::pattern).any(predicate)
    }

    /// Adds a step, if there is room.
    pub fn push(&mut self, step: Step) {
        self.push_within(MAX_CALLS, step);
    }

    /// Adds as many steps of `other` as there is room for.
    pub fn append(&mut self, other: Self) {
        self.omitted += other.omitted;
        self.cause = other.cause.or(self.cause.take());
        self.extend(other.steps);
    }

    /// Returns a copy with only the first `max_calls` calls and notes.
    #[must_use]
    pub fn first_calls(&self, max_calls: usize) -> Self {
        let mut first = Self { omitted: self.omitted, ..Self::default() };
        for step in &self.steps {
            first.push_within(max_calls, step.clone());
        }
        first
    }

    /// Removes each heading that has no steps below it, or repeats the previous heading.
    #[must_use]
    pub fn without_empty_headings(self) -> Self {
        let mut kept = Self { omitted: self.omitted, ..Self::default() };
        let (mut heading, mut written) = (String::new(), String::new());
        for step in self.steps {
            match step {
                Step::Heading(text) => heading = text,
                _ if heading == written || matches!(step, Step::Return(..)) => kept.push(step),
                _ => {
                    written.clone_from(&heading);
                    kept.extend([Step::Heading(heading.clone()), step]);
                }
            }
        }
        kept
    }

    fn push_within(&mut self, max_calls: usize, step: Step) {
        let is_counted = matches!(step, Step::Call(..) | Step::Note(..));
        match step {
            Step::Return(..) if self.open_omitted > 0 => self.open_omitted -= 1,
            Step::Return(..) => {
                self.open = self.open.saturating_sub(1);
                self.steps.push(step);
            }
            _ if self.calls < max_calls => {
                self.calls += usize::from(is_counted);
                self.open += usize::from(matches!(step, Step::Call(..)));
                self.steps.push(step);
            }
            _ => {
                self.omitted += usize::from(is_counted);
                self.open_omitted += usize::from(matches!(step, Step::Call(..)));
            }
        }
    }
}

impl Extend<Step> for StepLog {
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        for step in steps {
            self.push(step);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::{Call, CallStack};

    fn log(calls: impl IntoIterator<Item = (Pattern, Call)>) -> StepLog {
        let (mut log, mut stack) = (StepLog::default(), CallStack::default());
        for (pattern, call) in calls {
            log.push(Step::Heading(pattern.name().into()));
            stack.steps_of(pattern, call).into_iter().for_each(|(_, step)| log.push(step));
        }
        log
    }

    fn texts(log: &StepLog) -> Vec<String> {
        log.nested().map(|(depth, step)| format!("{depth} {step}")).collect()
    }

    fn nest() -> Call {
        Call::new("A", "a")
            .arg("n", 1)
            .made(Call::new("B", "b").made(Call::new("C", "c")))
            .returns(2)
    }

    #[test]
    fn a_truncated_log_keeps_the_returns_of_its_calls_and_counts_the_rest() {
        let cut = log([(Pattern::State, nest()), (Pattern::Chain, nest())]).first_calls(2);
        assert_eq!(
            texts(&cut),
            [
                "0 state",
                "0 caller -> A.a(n: 1)",
                "1 A -> B.b()",
                "1 B.b returns",
                "0 A.a returns 2"
            ]
        );
        assert_eq!((cut.calls(), cut.omitted()), (2, 4));
    }

    #[test]
    fn omitted_calls_stay_counted_and_are_not_shown() {
        let cut = || log([(Pattern::State, nest()), (Pattern::Chain, nest())]).first_calls(3);
        let mut twice = cut();
        twice.append(cut());
        assert_eq!(
            [twice.first_calls(5).omitted(), twice.without_empty_headings().omitted()],
            [7, 6]
        );
        let shows = |sought| cut().shows(|pattern| pattern == sought);
        assert!(shows(Pattern::State) && !shows(Pattern::Chain));
    }

    #[test]
    fn a_full_log_only_counts_further_calls() {
        let full = log((0..1000).map(|_| (Pattern::State, nest())));
        assert_eq!((full.calls(), full.omitted()), (MAX_CALLS, 3000 - MAX_CALLS));
        assert_eq!(full.nested().last().unwrap().0, 0);
    }

    #[test]
    fn empty_and_repeated_headings_are_removed() {
        let mut untidy = StepLog::default();
        untidy.push(Step::Heading("nothing".into()));
        untidy.append(log(["d", "e"].map(|method| (Pattern::Chain, Call::new("D", method)))));
        let texts = texts(&untidy.without_empty_headings());
        assert_eq!((&*texts[0], &*texts[3], texts.len()), ("0 chain", "0 caller -> D.e()", 5));
    }
}
