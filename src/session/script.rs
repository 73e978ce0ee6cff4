//! A lesson's scene as a script: the lines to type, and what to show of each.

use std::ops::Range;

#[derive(Debug, Clone, Copy)]
pub struct Script {
    pub cues: &'static [Cue],
    /// What the scene has shown. It comes with the last step.
    pub point: &'static str,
}

/// One line of a script.
#[derive(Debug, Clone)]
pub struct Cue {
    pub(super) line: &'static str,
    /// What is happening. A line without a caption only sets the scene.
    pub(super) caption: Option<&'static str>,
    /// Which of the line's outermost calls are shown.
    pub(super) calls: Range<usize>,
}

impl Cue {
    pub const fn unseen(line: &'static str) -> Self {
        Self { line, caption: None, calls: 0..0 }
    }

    pub const fn shown(line: &'static str, caption: &'static str) -> Self {
        Self { line, caption: Some(caption), calls: 0..usize::MAX }
    }

    /// Shows other calls of the line before.
    pub const fn also(caption: &'static str) -> Self {
        Self::shown("", caption)
    }

    pub const fn only(mut self, calls: Range<usize>) -> Self {
        self.calls = calls;
        self
    }
}
