//! The session's own calls since the latest line. They are few, and could not be made again.
//!
//! A game's calls are many, and are not kept: its last act is played again when they are asked for.

use std::cmp::Ordering;

use tiltyard_patterns::trace::{Patterns, Reply, Stack, Step, Tape, TypeName};

use crate::{Call, Pattern, text};

#[derive(Default)]
pub(super) struct Journal {
    stack: Stack,
    present: Page,
    /// The latest page before it whose line did not ask for calls.
    earlier: Page,
    /// How often a game has acted.
    acts: usize,
}

#[derive(Default)]
struct Page {
    heading: String,
    steps: Vec<Step>,
    /// The latest act so far, by its number, and how many of the steps came before it.
    act: (usize, usize),
    asks_for_calls: bool,
}

/// The calls of one act of a game.
pub(super) struct Retraced {
    pub heading: String,
    pub tape: Tape,
    /// How many acts have come after it.
    pub acts_ago: usize,
}

pub(super) fn heading_of(line: &str) -> String {
    format!("The line {}", text::quoted(line.trim_matches(text::is_space)))
}

impl Journal {
    pub fn turn_page(&mut self, heading: String) {
        let blank = Page { heading, act: (self.acts, 0), ..Page::default() };
        let full = std::mem::replace(&mut self.present, blank);
        if !full.asks_for_calls {
            self.earlier = full;
        }
    }

    /// Notes that the present line asks about the one before it.
    pub fn look_back(&mut self) {
        self.present.asks_for_calls = true;
    }

    /// Notes that a game acts just now.
    pub fn mark_act(&mut self) {
        self.acts += 1;
        self.present.act = (self.acts, self.present.steps.len());
    }

    pub fn caller(&self) -> Option<TypeName> {
        self.stack.caller()
    }

    pub fn enter(&mut self, pattern: Pattern, call: Call) {
        self.present.steps.push(self.stack.enter(pattern, call));
    }

    pub fn leave(&mut self, reply: Reply) {
        self.present.steps.extend(self.stack.leave(reply));
    }

    pub fn add(&mut self, pattern: Pattern, call: Call) {
        self.present.steps.extend(self.stack.walk(pattern, call).into_iter().map(|(_, step)| step));
    }

    /// The latest line's calls of `patterns`, with those of the game's `act` in their place among them.
    pub fn tape(&self, patterns: Patterns, act: Option<Retraced>) -> Tape {
        let page = if self.present.asks_for_calls { &self.earlier } else { &self.present };
        let part = |heading: String, steps: &[Step]| {
            let wanted =
                steps.iter().filter(|step| step.pattern().is_some_and(|one| patterns.has(one)));
            [Step::Heading(heading)].into_iter().chain(wanted.cloned()).collect::<Vec<_>>()
        };
        let mut tape = Tape::default();
        let Some(act) = act.filter(|act| act.tape.calls() > 0) else {
            tape.extend(part(page.heading.clone(), &page.steps));
            return tape.tidied();
        };
        let (before, after) =
            page.steps.split_at(match self.acts.saturating_sub(act.acts_ago).cmp(&page.act.0) {
                Ordering::Less => 0,
                Ordering::Equal => page.act.1,
                Ordering::Greater => page.steps.len(),
            });
        tape.extend(part(page.heading.clone(), before));
        tape.push(Step::Heading(act.heading));
        tape.append(act.tape);
        tape.extend(part(page.heading.clone(), after));
        tape.tidied()
    }
}
