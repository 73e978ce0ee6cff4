//! How a game describes its commands and its keys.

use crate::support::geometry::Direction;
use crate::support::scene::Scene;

/// The commands that can be typed at a game's prompt, for `help` and for completion.
#[derive(Debug, Default)]
#[must_use]
pub struct Help {
    /// The syntax of each command, and what the command does.
    pub entries: Vec<(String, String)>,
    /// The words of the game's grammar.
    pub words: Vec<String>,
    /// The text that is shown below the entries.
    pub notes: Scene,
    /// Further notes, which the web page leaves out.
    pub terminal_notes: Scene,
}

impl Help {
    /// Creates help with no entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a command's syntax, such as `run N`, and its description. Lower-case words of three or
    /// more letters in `form` are offered for completion.
    pub fn entry(mut self, form: impl Into<String>, meaning: impl Into<String>) -> Self {
        let form = form.into();
        let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_lowercase);
        self.words.extend(form.split([' ', ',']).filter(is_word).map(String::from));
        self.entries.push((form, meaning.into()));
        self
    }

    /// Sets the words of the game's grammar, replacing those found in the entries so far. They are
    /// offered for completion, and they stay the game's even if a later release uses them too.
    pub fn words<'a>(mut self, words: impl IntoIterator<Item = &'a str>) -> Self {
        self.words = words.into_iter().map(String::from).collect();
        self
    }

    /// Sets the text that is shown below the entries.
    pub fn notes(mut self, notes: Scene) -> Self {
        self.notes = notes;
        self
    }

    /// Sets the notes that apply only in a terminal, such as those about the full screen's keys.
    pub fn terminal_notes(mut self, notes: Scene) -> Self {
        self.terminal_notes = notes;
        self
    }
}

/// A key on the keyboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Press {
    /// An arrow key.
    Arrow(Direction),
    /// A character. Letters match in either case.
    Char(char),
    /// The Enter key.
    Enter,
}

/// A key binding for the full screen. It enters a line, so keys and typing play the same game.
#[derive(Debug, Clone)]
#[must_use]
pub struct Key {
    /// The key to press.
    pub press: Press,
    /// The description that the screen shows.
    pub label: String,
    /// The line that the key enters.
    pub line: String,
    /// Whether the key takes effect without a preview.
    pub is_instant: bool,
    /// Whether its effect cannot be undone.
    pub is_irreversible: bool,
}

impl Key {
    /// Binds `press` to `line`. Consecutive keys with the same label are listed together.
    pub fn new(press: Press, label: impl Into<String>, line: impl Into<String>) -> Self {
        Self {
            press,
            label: label.into(),
            line: line.into(),
            is_instant: false,
            is_irreversible: false,
        }
    }

    /// Makes the key take effect at once, even if its line has a
    /// [preview](super::KeyControls::preview).
    pub fn instant(mut self) -> Self {
        self.is_instant = true;
        self
    }

    /// Marks a key whose effect cannot be undone. The web page asks the player to confirm a click.
    pub fn irreversible(mut self) -> Self {
        self.is_irreversible = true;
        self
    }
}
