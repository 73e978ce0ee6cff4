//! How a game tells the shell what can be typed and pressed.

use crate::scene::Scene;

/// What can be typed at a game's prompt.
#[derive(Debug, Default)]
pub struct Help(HelpSpec);

/// The shell's view of a [`Help`].
#[derive(Debug, Default)]
pub struct HelpSpec {
    /// Each form that can be typed, with what it does.
    pub entries: Vec<(String, String)>,
    /// What is shown below them.
    pub notes: Scene,
}

impl Help {
    /// Help with no entries yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a form, such as `run N`, and what it does. Its lower-case words can be completed.
    #[must_use]
    pub fn entry(mut self, form: impl Into<String>, meaning: impl Into<String>) -> Self {
        self.0.entries.push((form.into(), meaning.into()));
        self
    }

    /// Sets what is shown below the entries.
    #[must_use]
    pub fn notes(mut self, notes: Scene) -> Self {
        self.0.notes = notes;
        self
    }
}

impl From<Help> for HelpSpec {
    fn from(help: Help) -> Self {
        help.0
    }
}

/// Something that can be pressed in the full screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Press {
    /// An arrow key.
    Arrow(crate::geometry::Direction),
    /// A character. Letters match in either case.
    Char(char),
}

/// A key in the full screen. It stands for a line, so both displays play the same game.
#[derive(Debug, Clone)]
pub struct Key(KeySpec);

/// The shell's view of a [`Key`].
#[derive(Debug, Clone)]
pub struct KeySpec {
    /// What is pressed.
    pub press: Press,
    /// What the screen calls it.
    pub label: String,
    /// The line that it stands for.
    pub line: String,
}

impl Key {
    /// A key that types `line`. Keys that follow each other with one label are listed together.
    pub fn new(press: Press, label: impl Into<String>, line: impl Into<String>) -> Self {
        Self(KeySpec { press, label: label.into(), line: line.into() })
    }
}

impl From<Key> for KeySpec {
    fn from(key: Key) -> Self {
        key.0
    }
}
