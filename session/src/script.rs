//! A lesson's scene as a script: the lines to type, and what to show of each.

use std::ops::Range;

/// One line of a [lesson's scene](crate::Lesson::scene), which begins at the main menu.
#[derive(Debug, Clone)]
pub struct Cue {
    pub(super) line: &'static str,
    /// What is happening. A line without a caption only sets the scene.
    pub(super) caption: Option<&'static str>,
    /// Which of the line's outermost calls are shown.
    pub(super) calls: Range<usize>,
    /// Whether the line is meant to be refused.
    pub(super) is_mistake: bool,
}

impl Cue {
    /// A line that only sets the scene.
    pub const fn unseen(line: &'static str) -> Self {
        Self { line, caption: None, calls: 0..0, is_mistake: false }
    }

    /// A line whose calls are shown under `caption`, which has room for three lines of 80.
    pub const fn shown(line: &'static str, caption: &'static str) -> Self {
        Self { line, caption: Some(caption), calls: 0..usize::MAX, is_mistake: false }
    }

    /// Shows other calls of the line before.
    pub const fn also(caption: &'static str) -> Self {
        Self::shown("", caption)
    }

    /// Marks a line that is meant to be refused. Any other refused line makes the scene fail.
    #[must_use]
    pub const fn mistake(mut self) -> Self {
        self.is_mistake = true;
        self
    }

    /// Shows only these of the line's outermost calls, counted from 0.
    #[must_use]
    pub const fn only(mut self, calls: Range<usize>) -> Self {
        self.calls = calls;
        self
    }
}
