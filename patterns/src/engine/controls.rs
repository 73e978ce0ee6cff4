//! How a game tells the session what can be typed and pressed.

use crate::support::scene::Scene;

/// What can be typed at a game's prompt.
#[derive(Debug, Default)]
pub struct Help {
    /// Each form that can be typed, with what it does.
    pub entries: Vec<(String, String)>,
    /// The words of the game's grammar.
    pub words: Vec<String>,
    /// Whether no line of the game's starts with any other word than these and those claimed.
    pub is_closed: bool,
    /// What is shown below the entries.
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
        let form = form.into();
        let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_lowercase);
        self.words.extend(form.split([' ', ',']).filter(is_word).map(String::from));
        self.entries.push((form, meaning.into()));
        self
    }

    /// Declares the words of the game's grammar, in place of those in the forms so far. They can
    /// be completed, and the game keeps each even if a later release gives it a meaning.
    #[must_use]
    pub fn words<'a>(mut self, words: impl IntoIterator<Item = &'a str>) -> Self {
        self.words = words.into_iter().map(String::from).collect();
        self
    }

    /// Promises that each line of the game's starts with one of its [`words`](Self::words), or with
    /// a claimed one. It is then never offered such a line as `calls`, only to refuse it.
    #[must_use]
    pub fn closed(mut self) -> Self {
        self.is_closed = true;
        self
    }

    /// Sets what is shown below the entries.
    #[must_use]
    pub fn notes(mut self, notes: Scene) -> Self {
        self.notes = notes;
        self
    }
}

/// Something that can be pressed in the full screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Press {
    /// An arrow key.
    Arrow(crate::support::geometry::Direction),
    /// A character. Letters match in either case.
    Char(char),
    /// The Enter key.
    Enter,
}

/// A key in the full screen. It stands for a line, so both displays play the same game.
#[derive(Debug, Clone)]
pub struct Key {
    /// What is pressed.
    pub press: Press,
    /// What the screen calls it.
    pub label: String,
    /// The line that it stands for.
    pub line: String,
    /// Whether it acts without a preview.
    pub is_instant: bool,
    /// Whether what it does cannot be undone.
    pub is_irreversible: bool,
}

impl Key {
    /// A key that types `line`. Keys that follow each other with one label are listed together.
    pub fn new(press: Press, label: impl Into<String>, line: impl Into<String>) -> Self {
        Self {
            press,
            label: label.into(),
            line: line.into(),
            is_instant: false,
            is_irreversible: false,
        }
    }

    /// Has it act at once, even if the game has a [preview](super::KeyControls::preview) of its line.
    #[must_use]
    pub fn instant(mut self) -> Self {
        self.is_instant = true;
        self
    }

    /// Marks a key whose effect cannot be undone. The page asks before a click on it takes effect.
    #[must_use]
    pub fn irreversible(mut self) -> Self {
        self.is_irreversible = true;
        self
    }
}
