//! What came of a command line in a sandbox.

use tiltyard_patterns::observer::Record;

use crate::terminal::Output;

/// What came of one [`play`](super::Sandbox::play).
#[derive(Debug, Clone)]
pub struct Played {
    pub(super) output: Output,
    pub(super) events: Vec<Record>,
}

impl Played {
    /// The exit status.
    pub fn status(&self) -> u8 {
        self.output.status
    }

    /// What went to standard output.
    pub fn text(&self) -> &str {
        &self.output.text
    }

    /// What went to standard error.
    pub fn errors(&self) -> &str {
        &self.output.errors
    }

    /// The events whose names start with `prefix`, in order, whether they were shown or not.
    pub fn events(&self, prefix: &str) -> Vec<&Record> {
        self.events.iter().filter(|event| event.name().starts_with(prefix)).collect()
    }
}
