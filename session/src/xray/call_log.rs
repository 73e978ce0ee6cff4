//! A log of the session's own calls since the latest line.
//!
//! These calls are few and cannot be repeated, so they are stored. A game's calls are many, so they
//! are not stored: its latest action is replayed when the player asks for them.

use std::cmp::Ordering;

use tiltyard_patterns::trace::{CallEnd, CallStack, PatternSet, Step, StepLog};
use tiltyard_patterns::{Call, Pattern, text};

pub(crate) struct CallLog {
    current: Section,
    /// The latest earlier section that was not skipped.
    previous: Section,
    /// The number of actions that games have performed.
    action_count: usize,
}

/// The calls caused by one line, or by some other input.
#[derive(Default)]
struct Section {
    line: String,
    /// The heading, if the section was not started by a line.
    heading: Option<&'static str>,
    entries: Vec<LogEntry>,
    /// The number of the latest action, in this section or before it.
    last_action: usize,
    entries_before_action: usize,
    is_skipped: bool,
}

/// The player rarely asks for calls, so most entries are closures that format their text on demand.
pub(crate) enum LogEntry {
    /// The start of a call. The closure receives the section's line.
    Begin(Pattern, Box<dyn Fn(&str) -> Call>),
    End(Box<dyn Fn() -> CallEnd>),
    /// A call together with its result.
    Complete(Pattern, Box<Call>),
}

/// The calls that one action of a game made.
pub(crate) struct ActionCalls {
    pub heading: String,
    pub log: StepLog,
    /// How many actions came after this one.
    pub actions_ago: usize,
}

pub(crate) fn line_heading(line: &str) -> String {
    format!("The line {}", text::quoted(line))
}

impl CallLog {
    pub fn new() -> Self {
        let current = Section { heading: Some("The opening"), ..Section::default() };
        Self { current, previous: Section::default(), action_count: 0 }
    }

    /// Starts a section for an input that is not a line.
    pub fn start_section(&mut self, heading: &'static str) {
        self.start_line("");
        self.current.heading = Some(heading);
    }

    /// Starts the section for `line`, reusing the memory of one that is no longer needed.
    pub fn start_line(&mut self, line: &str) {
        if !self.current.is_skipped {
            std::mem::swap(&mut self.current, &mut self.previous);
        }
        let section = &mut self.current;
        line.clone_into(&mut section.line);
        section.heading = None;
        section.entries.clear();
        section.last_action = self.action_count;
        section.entries_before_action = 0;
        section.is_skipped = false;
    }

    pub fn line(&self) -> &str {
        &self.current.line
    }

    /// Ignores the current line, so that the previous one still counts as the latest.
    pub fn skip_line(&mut self) {
        self.current.is_skipped = true;
    }

    /// Records that a game performs an action at this point.
    pub fn mark_action(&mut self) {
        self.action_count += 1;
        self.current.last_action = self.action_count;
        self.current.entries_before_action = self.current.entries.len();
    }

    pub fn push(&mut self, entry: LogEntry) {
        self.current.entries.push(entry);
    }

    /// Returns the latest line's calls of `patterns`, with those of `action` inserted in order.
    pub fn log(&self, patterns: PatternSet, action: Option<ActionCalls>) -> StepLog {
        let section = if self.current.is_skipped { &self.previous } else { &self.current };
        let position = action.as_ref().map_or(0, |action| {
            match self.action_count.saturating_sub(action.actions_ago).cmp(&section.last_action) {
                Ordering::Less => 0,
                Ordering::Equal => section.entries_before_action,
                Ordering::Greater => section.entries.len(),
            }
        });
        let (before, after) = section.entries.split_at(position);
        let heading = section.heading.map_or_else(|| line_heading(&section.line), String::from);
        let is_wanted =
            |step: &Step| step.pattern().is_some_and(|pattern| patterns.contains(pattern));
        let (mut log, mut stack) = (StepLog::default(), CallStack::default());
        let mut append_entries = |entries: &[LogEntry], log: &mut StepLog| {
            log.push(Step::Heading(heading.clone()));
            let steps = entries.iter().flat_map(|entry| entry.steps(&section.line, &mut stack));
            log.extend(steps.filter(is_wanted));
        };
        append_entries(before, &mut log);
        if let Some(action) = action.filter(|action| action.log.calls() > 0) {
            log.push(Step::Heading(action.heading));
            log.append(action.log);
        }
        append_entries(after, &mut log);
        log.without_empty_headings()
    }
}

impl LogEntry {
    fn steps(&self, line: &str, stack: &mut CallStack) -> Vec<Step> {
        match self {
            Self::Begin(pattern, call) => vec![stack.enter(*pattern, call(line))],
            Self::End(reply) => stack.leave(reply()).into_iter().collect(),
            Self::Complete(pattern, call) => {
                let steps = stack.steps_of(*pattern, (**call).clone());
                steps.into_iter().map(|(_depth, step)| step).collect()
            }
        }
    }
}
