//! The script of a lesson's scene: the lines to type, and which of their calls to show.

use std::ops::Range;

/// One step of a [lesson's scene](crate::Lesson::scene): a line to type, and what to show for it. A
/// scene starts at the main menu.
#[derive(Debug, Clone)]
#[must_use]
pub struct Cue {
    pub(crate) line: &'static str,
    /// The text above the calls. If there is none, the calls are not shown.
    pub(crate) caption: Option<&'static str>,
    /// Which of the line's top-level calls are shown.
    pub(crate) calls: Range<usize>,
    /// Whether the line is expected to fail.
    pub(crate) is_mistake: bool,
}

impl Cue {
    /// Creates a cue that types `line` without showing its calls. Use it to set up the scene.
    pub const fn unseen(line: &'static str) -> Self {
        Self { line, caption: None, calls: 0..0, is_mistake: false }
    }

    /// Creates a cue that types `line` and shows its calls under `caption`. The caption should fit
    /// in three lines of 80 columns.
    pub const fn shown(line: &'static str, caption: &'static str) -> Self {
        Self { line, caption: Some(caption), calls: 0..usize::MAX, is_mistake: false }
    }

    /// Creates a cue that types nothing, and shows the previous line's calls under a new `caption`.
    /// Use [`only`](Self::only) to choose different calls.
    pub const fn also(caption: &'static str) -> Self {
        Self::shown("", caption)
    }

    /// Marks the line as one that is expected to fail. Any other error makes the scene fail.
    pub const fn mistake(mut self) -> Self {
        self.is_mistake = true;
        self
    }

    /// Shows only this range of the line's top-level calls, counted from 0.
    pub const fn only(mut self, calls: Range<usize>) -> Self {
        self.calls = calls;
        self
    }
}
