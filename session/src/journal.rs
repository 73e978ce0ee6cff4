//! The session's own calls since the latest line. They are few, and could not be made again.
//!
//! A game's calls are many, and are not kept: its last act is played again when they are asked for.

use std::cmp::Ordering;

use tiltyard_patterns::trace::{Patterns, Reply, Stack, Step, Tape};
use tiltyard_patterns::{Call, Pattern, text};

pub(super) struct Journal {
    present: Page,
    /// The latest page before it that is not passed over.
    earlier: Page,
    /// How often a game has acted.
    acts: usize,
}

#[derive(Default)]
struct Page {
    line: String,
    /// What it is headed, if no line began it.
    occasion: Option<&'static str>,
    entries: Vec<Entry>,
    /// The latest act so far, by its number, and how many of the entries came before it.
    act: (usize, usize),
    is_passed_over: bool,
}

/// Hardly any line is ever asked about, so its calls are put into words only then.
pub(super) enum Entry {
    /// It is given the page's line.
    Enter(Pattern, Box<dyn Fn(&str) -> Call>),
    Leave(Box<dyn Fn() -> Reply>),
    Whole(Pattern, Box<Call>),
}

/// The calls of one act of a game.
pub(super) struct Retraced {
    pub heading: String,
    pub tape: Tape,
    /// How many acts have come after it.
    pub acts_ago: usize,
}

pub(super) fn heading_of(line: &str) -> String {
    format!("The line {}", text::quoted(line))
}

impl Journal {
    pub fn new() -> Self {
        let present = Page { occasion: Some("The opening"), ..Page::default() };
        Self { present, earlier: Page::default(), acts: 0 }
    }

    /// Begins a page for something that is no line.
    pub fn turn_page_for(&mut self, occasion: &'static str) {
        self.turn_page("");
        self.present.occasion = Some(occasion);
    }

    /// Begins the page of `line`, in the room of one that is no longer needed.
    pub fn turn_page(&mut self, line: &str) {
        if !self.present.is_passed_over {
            std::mem::swap(&mut self.present, &mut self.earlier);
        }
        let page = &mut self.present;
        line.clone_into(&mut page.line);
        page.entries.clear();
        (page.occasion, page.act, page.is_passed_over) = (None, (self.acts, 0), false);
    }

    pub fn line(&self) -> &str {
        &self.present.line
    }

    /// Lets the line before the present one still count as the latest.
    pub fn pass_over(&mut self) {
        self.present.is_passed_over = true;
    }

    /// Notes that a game acts just now.
    pub fn mark_act(&mut self) {
        self.acts += 1;
        self.present.act = (self.acts, self.present.entries.len());
    }

    pub fn write(&mut self, entry: Entry) {
        self.present.entries.push(entry);
    }

    /// The latest line's calls of `patterns`, with those of the game's `act` in their place.
    pub fn tape(&self, patterns: Patterns, act: Option<Retraced>) -> Tape {
        let page = if self.present.is_passed_over { &self.earlier } else { &self.present };
        let place = |act: &Retraced| match self.acts.saturating_sub(act.acts_ago).cmp(&page.act.0) {
            Ordering::Less => 0,
            Ordering::Equal => page.act.1,
            Ordering::Greater => page.entries.len(),
        };
        let (before, after) = page.entries.split_at(act.as_ref().map_or(0, place));
        let (mut tape, mut stack) = (Tape::default(), Stack::default());
        let mut transcribe = |entries: &[Entry], tape: &mut Tape| {
            tape.push(Step::Heading(
                page.occasion.map_or_else(|| heading_of(&page.line), String::from),
            ));
            let steps = entries.iter().flat_map(|entry| entry.steps(&page.line, &mut stack));
            tape.extend(steps.filter(|step| step.pattern().is_some_and(|one| patterns.has(one))));
        };
        transcribe(before, &mut tape);
        if let Some(act) = act.filter(|act| act.tape.calls() > 0) {
            tape.push(Step::Heading(act.heading));
            tape.append(act.tape);
        }
        transcribe(after, &mut tape);
        tape.tidied()
    }
}

impl Entry {
    fn steps(&self, line: &str, stack: &mut Stack) -> Vec<Step> {
        match self {
            Self::Enter(pattern, call) => vec![stack.enter(*pattern, call(line))],
            Self::Leave(reply) => stack.leave(reply()).into_iter().collect(),
            Self::Whole(pattern, call) => {
                stack.walk(*pattern, (**call).clone()).into_iter().map(|(_, step)| step).collect()
            }
        }
    }
}
