//! A focus: of all that a line or a cycle does, it keeps what led up to one event.
//!
//! A game does not say which calls caused an event. So these are the ones since it last turned to
//! something else: since it told of a small step, or told the player something and then went on.

use super::pattern::Pattern;
use super::step::Step;
use super::tape::Tape;
use super::values::clipped;

pub(crate) struct Focus {
    /// The event's text, as a tape has it.
    sought: String,
    state: Search,
}

#[derive(PartialEq, Eq)]
enum Search {
    Gathering,
    /// The calls so far led to another event. This one may follow from that with no more calls.
    AfterAnother,
    Found,
}

impl Focus {
    pub fn on(text: &str) -> Self {
        Self { sought: clipped(text), state: Search::Gathering }
    }

    pub fn has_found(&self) -> bool {
        self.state == Search::Found
    }

    /// Forgets what is on `tape`, unless the event is there or a call is still going on.
    pub fn start_over(&mut self, tape: &mut Tape) {
        if !self.has_found() && !tape.has_open_call() {
            (*tape, self.state) = (Tape::default(), Search::Gathering);
        }
    }

    /// Puts `step` on `tape` if it may belong there.
    pub fn take(&mut self, step: Step, tape: &mut Tape) {
        match (&step, &self.state) {
            (_, Search::Found) if !tape.has_open_call() => return,
            (_, Search::Found) => {}
            (Step::Told(text, _), _) if *text == self.sought => self.state = Search::Found,
            (Step::Told(..), _) => self.state = Search::AfterAnother,
            (_, Search::AfterAnother) if step.pattern() != Some(Pattern::Observer) => {
                self.start_over(tape);
            }
            _ => {}
        }
        tape.push(step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::call::Reply;
    use crate::trace::{Call, Stack};

    /// What is kept of `script`, and whether the event `!` was found. A bracket is a call or its
    /// return, `n` a note, `o` one about observers, `?` another event and `.` a small step.
    fn kept(script: &str) -> (String, bool) {
        let (mut focus, mut tape, mut stack) = (Focus::on("!"), Tape::default(), Stack::default());
        let here = std::panic::Location::caller();
        for mark in script.chars() {
            let step = match mark {
                '(' => stack.enter(Pattern::State, Call::new("A", "a")),
                ')' => stack.leave(Reply::default()).unwrap(),
                'n' => Step::Note(Pattern::State, mark.into(), here),
                'o' => Step::Note(Pattern::Observer, mark.into(), here),
                '!' | '?' => Step::Told(mark.into(), here),
                _ => {
                    focus.start_over(&mut tape);
                    continue;
                }
            };
            focus.take(step, &mut tape);
        }
        let marks = tape.steps().iter().map(|step| match step {
            Step::Call(..) => "(",
            Step::Return(..) => ")",
            Step::Note(_, text, _) | Step::Told(text, _) | Step::Heading(text) => text,
        });
        (marks.collect(), focus.has_found())
    }

    #[test]
    fn what_came_before_a_small_step_or_led_to_another_event_is_forgotten() {
        assert_eq!(kept("().n!"), ("n!".into(), true));
        assert_eq!(kept("()?n!"), ("n!".into(), true));
        assert_eq!(kept("().n?"), ("n?".into(), false));
    }

    #[test]
    fn an_event_that_follows_from_another_has_its_calls() {
        assert_eq!(kept("()?o!").0, "()?o!");
    }

    #[test]
    fn no_call_is_cut_in_two() {
        assert_eq!(kept("(n.?n!n)").0, "(n?n!n)");
    }

    #[test]
    fn nothing_that_comes_later_is_added_or_takes_its_place() {
        assert_eq!(kept("(!?n).n?()"), ("(!?n)".into(), true));
    }
}
