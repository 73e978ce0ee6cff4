//! A tape: the steps of a trace, kept to be looked at afterwards.

use super::pattern::Pattern;
use super::step::Step;

/// The most calls and notes that a tape keeps. Later ones are only counted.
const MOST_CALLS: usize = 2000;

/// Steps in order. Each call that is on it has its return there too.
#[derive(Debug, Default, Clone)]
pub struct Tape {
    steps: Vec<Step>,
    calls: usize,
    left_out: usize,
    /// How many of its calls are still open.
    open: usize,
    /// How many of the calls that were left out are still open.
    skipping: usize,
}

impl Tape {
    /// Every step.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Every step, with the number of calls that are open around it.
    pub fn nested(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.steps.iter().scan(0_usize, |open, step| {
            *open = open.saturating_sub(matches!(step, Step::Return(..)).into());
            let depth = *open;
            *open += usize::from(matches!(step, Step::Call(..)));
            Some((depth, step))
        })
    }

    /// How many calls and notes it has.
    pub fn calls(&self) -> usize {
        self.calls
    }

    /// How many more there were.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    pub(super) fn has_open_call(&self) -> bool {
        self.open > 0
    }

    /// Whether any step shows a pattern for which `is_sought` holds.
    pub fn shows(&self, is_sought: impl Fn(Pattern) -> bool) -> bool {
        self.steps.iter().filter_map(Step::pattern).any(is_sought)
    }

    /// Adds a step, if there is room.
    pub fn push(&mut self, step: Step) {
        self.push_within(MOST_CALLS, step);
    }

    /// Adds all of `more` that there is room for.
    pub fn append(&mut self, more: Self) {
        self.left_out += more.left_out;
        self.extend(more.steps);
    }

    /// The same with no more than `most` calls and notes.
    #[must_use]
    pub fn first(&self, most: usize) -> Self {
        let mut first = Self { left_out: self.left_out, ..Self::default() };
        self.steps.iter().for_each(|step| first.push_within(most, step.clone()));
        first
    }

    /// The same without the headings that head nothing, or say nothing new.
    #[must_use]
    pub fn tidied(self) -> Self {
        let mut kept = Self { left_out: self.left_out, ..Self::default() };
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

    fn push_within(&mut self, most: usize, step: Step) {
        let is_counted = matches!(step, Step::Call(..) | Step::Note(..));
        match step {
            Step::Return(..) if self.skipping > 0 => self.skipping -= 1,
            Step::Return(..) => {
                self.open = self.open.saturating_sub(1);
                self.steps.push(step);
            }
            _ if self.calls < most => {
                self.calls += usize::from(is_counted);
                self.open += usize::from(matches!(step, Step::Call(..)));
                self.steps.push(step);
            }
            _ => {
                self.left_out += usize::from(is_counted);
                self.skipping += usize::from(matches!(step, Step::Call(..)));
            }
        }
    }
}

impl Extend<Step> for Tape {
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        for step in steps {
            self.push(step);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::{Call, Stack};

    fn tape(calls: impl IntoIterator<Item = (Pattern, Call)>) -> Tape {
        let (mut tape, mut stack) = (Tape::default(), Stack::default());
        for (pattern, call) in calls {
            tape.push(Step::Heading(pattern.name().into()));
            stack.walk(pattern, call).into_iter().for_each(|(_, step)| tape.push(step));
        }
        tape
    }

    fn texts(tape: &Tape) -> Vec<String> {
        tape.nested().map(|(depth, step)| format!("{depth} {step}")).collect()
    }

    fn nest() -> Call {
        Call::new("A", "a")
            .arg("n", 1)
            .made(Call::new("B", "b").made(Call::new("C", "c")))
            .returns(2)
    }

    #[test]
    fn a_cut_tape_keeps_the_returns_of_its_calls_and_counts_the_rest() {
        let cut = tape([(Pattern::State, nest()), (Pattern::Chain, nest())]).first(2);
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
        assert_eq!((cut.calls(), cut.left_out()), (2, 4));
    }

    #[test]
    fn what_was_left_out_stays_counted_and_is_not_shown() {
        let cut = || tape([(Pattern::State, nest()), (Pattern::Chain, nest())]).first(3);
        let mut twice = cut();
        twice.append(cut());
        assert_eq!([twice.first(5).left_out(), twice.tidied().left_out()], [7, 6]);
        let shows = |sought| cut().shows(|pattern| pattern == sought);
        assert!(shows(Pattern::State) && !shows(Pattern::Chain));
    }

    #[test]
    fn a_full_tape_only_counts() {
        let full = tape((0..1000).map(|_| (Pattern::State, nest())));
        assert_eq!((full.calls(), full.left_out()), (MOST_CALLS, 3000 - MOST_CALLS));
        assert_eq!(full.nested().last().unwrap().0, 0);
    }

    #[test]
    fn a_heading_stays_only_where_it_heads_something_new() {
        let mut untidy = Tape::default();
        untidy.push(Step::Heading("nothing".into()));
        untidy.append(tape(["d", "e"].map(|method| (Pattern::Chain, Call::new("D", method)))));
        let texts = texts(&untidy.tidied());
        assert_eq!((&*texts[0], &*texts[3], texts.len()), ("0 chain", "0 caller -> D.e()", 5));
    }
}
