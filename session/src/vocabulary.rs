//! The words that Tab can complete at a prompt.

use std::collections::BTreeSet;

use tiltyard_patterns::engine::InPlay;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Pattern, text};

use super::host::Storage;
use super::lessons;
use super::offers::choices;
use super::words::{CALLS, DIAGRAM, MENU_WORDS, PROMPT_WORDS, added_words};

#[derive(Debug, Default)]
pub struct Vocabulary {
    /// The session's words, which only ever start a line.
    commands: BTreeSet<String>,
    saves: BTreeSet<String>,
    /// The games, at the main menu.
    games: BTreeSet<String>,
    lessons: BTreeSet<String>,
    /// A game's own words, and the names of its content.
    words: BTreeSet<String>,
    content: BTreeSet<String>,
}

/// How a file is named after some word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathStyle {
    /// By the rest of the line, as it stands.
    RestOfLine,
    /// By one word, with a backslash before each space or quote.
    Escaped,
}

impl Vocabulary {
    /// The words of every prompt, and the names of the saves.
    pub(super) fn common(storage: &dyn Storage) -> Self {
        let saves = storage.names().into_iter().flatten();
        Self {
            commands: PROMPT_WORDS.map(String::from).into(),
            saves: saves.filter(|name| !name.contains(text::is_control)).collect(),
            ..Self::default()
        }
    }

    pub(super) fn at_menu(mut self, registry: &Registry) -> Self {
        self.commands.extend(MENU_WORDS.map(String::from));
        self.commands.extend([CALLS, DIAGRAM].map(String::from));
        self.games.extend(choices(registry).map(|choice| choice.name.into()));
        self.lessons.extend(lessons::names(registry).map(String::from));
        self
    }

    pub(super) fn at_game(mut self, active: Option<&InPlay>, registry: &Registry) -> Self {
        if let Some(active) = active {
            self.commands.extend(added_words(active, registry).map(String::from));
            self.content.extend(active.content.entries().iter().map(|entry| entry.name.clone()));
            self.words.extend(active.game.help().words);
        }
        self
    }

    /// The words that start with `typed`, and that may follow the text `before` it. A capital
    /// letter matches only itself.
    pub fn fitting(&self, before: &str, typed: &str) -> Vec<String> {
        let patterns = Pattern::ALL.iter().map(|pattern| pattern.name());
        let names =
            [&self.games, &self.words, &self.content].into_iter().flatten().map(String::as_str);
        let known: BTreeSet<&str> = match text::first_word(before).0.to_lowercase().as_str() {
            "" => self.commands.iter().map(String::as_str).chain(names).collect(),
            "save" | "load" => self.saves.iter().map(String::as_str).collect(),
            "xray" => patterns.chain(["on", "off"]).collect(),
            "explain" | "lessons" => self.lessons.iter().map(String::as_str).collect(),
            word @ (CALLS | DIAGRAM) if self.commands.contains(word) => patterns.collect(),
            // Such a word is a verb, and what follows it is the player's own.
            first if has(&self.content, first) => BTreeSet::new(),
            _ => names.collect(),
        };
        let fits = |word: &&str| word.starts_with(typed) || word.to_lowercase().starts_with(typed);
        known.into_iter().filter(fits).map(String::from).collect()
    }

    /// How a file may be named after the text `before` it, if one may.
    pub fn path_style(&self, before: &str) -> Option<PathStyle> {
        match text::first_word(before).0.to_lowercase().as_str() {
            "" => None,
            "save" | "load" => Some(PathStyle::RestOfLine),
            first if has(&self.words, first) => Some(PathStyle::RestOfLine),
            _ => (!self.games.is_empty()).then_some(PathStyle::Escaped),
        }
    }
}

fn has(words: &BTreeSet<String>, word: &str) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_offered_depends_on_the_first_word() {
        let set = |word: &str| BTreeSet::from([word.to_owned()]);
        let (commands, saves, words, content) =
            (set("save"), set("siege"), set("run"), set("Sting"));
        let lessons = set("observer");
        let words =
            Vocabulary { commands, saves, lessons, words, content, ..Vocabulary::default() };
        assert_eq!(words.fitting("", "s"), ["Sting", "save"]);
        assert_eq!(words.fitting("", "S"), ["Sting"]);
        assert_eq!(words.fitting("LOAD ", ""), ["siege"]);
        assert_eq!(words.fitting("duel fury,", "S"), ["Sting"]);
        assert_eq!(words.fitting("sting ", "S"), [""; 0]);
        assert_eq!(words.fitting("xray ", "o"), ["observer", "off", "on"]);
        assert_eq!(words.fitting("explain ", "o"), ["observer"]);
        assert_eq!(words.fitting("calls ", "o"), [""; 0], "the word is not the session's here");
        assert_eq!(
            ["Run ", "save ", "Sting "].map(|before| words.path_style(before)),
            [Some(PathStyle::RestOfLine), Some(PathStyle::RestOfLine), None]
        );
        let menu = Vocabulary { games: set("chess"), ..words };
        assert_eq!(["", "chess "].map(|it| menu.path_style(it)), [None, Some(PathStyle::Escaped)]);
    }
}
