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
