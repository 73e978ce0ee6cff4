//! The words that Tab can complete at a prompt.

use std::collections::BTreeSet;

use tiltyard_patterns::engine::GameInstance;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Pattern, text};

use super::{CALLS, DIAGRAM, MENU_WORDS, PROMPT_WORDS, available_replay_words, menu_entries};
use crate::host::Storage;
use crate::lessons;

#[derive(Debug, Default)]
pub struct Completions {
    /// The session's commands, which can only start a line.
    commands: BTreeSet<String>,
    saves: BTreeSet<String>,
    /// The names of the menu entries. This is empty except at the main menu.
    games: BTreeSet<String>,
    lessons: BTreeSet<String>,
    words: BTreeSet<String>,
    content: BTreeSet<String>,
}

/// How a path is written after a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathStyle {
    /// The path is the rest of the line, with no escaping.
    RestOfLine,
    /// The path is one word, with a backslash before each space or quote.
    Escaped,
}

impl Completions {
    /// Returns the completions of every mode: the reserved words and the names of the saves.
    pub(crate) fn common(storage: &dyn Storage) -> Self {
        let saves = storage.names().into_iter().flatten();
        Self {
            commands: PROMPT_WORDS.map(String::from).into(),
            saves: saves.filter(|name| !name.contains(text::is_control)).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn at_menu(storage: &dyn Storage, registry: &Registry) -> Self {
        let mut all = Self::common(storage);
        all.commands.extend(MENU_WORDS.into_iter().chain([CALLS, DIAGRAM]).map(String::from));
        all.games.extend(menu_entries::all(registry).map(|entry| entry.name.into()));
        all.lessons.extend(lessons::names(registry).map(String::from));
        all
    }

    pub(crate) fn in_game(
        storage: &dyn Storage,
        game: Option<&GameInstance>,
        registry: &Registry,
    ) -> Self {
        let mut all = Self::common(storage);
        if let Some(game) = game {
            all.commands
                .extend(available_replay_words(game, registry).into_iter().map(String::from));
            all.content.extend(game.content.entries().iter().map(|entry| entry.name.clone()));
            all.words.extend(game.game.help().words);
        }
        all
    }

    /// Returns the words that start with `typed` and may follow the text `before`. A lower-case
    /// letter matches either case, but a capital matches only itself.
    pub fn matching(&self, before: &str, typed: &str) -> Vec<String> {
        let patterns = Pattern::ALL.iter().map(|pattern| pattern.name());
        let names =
            [&self.games, &self.words, &self.content].into_iter().flatten().map(String::as_str);
        let known: BTreeSet<&str> = match text::first_word(before).0.to_lowercase().as_str() {
            "" => self.commands.iter().map(String::as_str).chain(names).collect(),
            "save" | "load" => self.saves.iter().map(String::as_str).collect(),
            "xray" => patterns.chain(["on", "off"]).collect(),
            "explain" | "lessons" => self.lessons.iter().map(String::as_str).collect(),
            word @ (CALLS | DIAGRAM) if self.commands.contains(word) => patterns.collect(),
            // The first word is a verb, whose arguments are chosen by the player.
            first if contains_ignoring_case(&self.content, first) => BTreeSet::new(),
            _ => names.collect(),
        };
        let is_match =
            |word: &&str| word.starts_with(typed) || word.to_lowercase().starts_with(typed);
        known.into_iter().filter(is_match).map(String::from).collect()
    }

    /// Returns how to write a path after the text `before`, or `None` if no path can follow.
    pub fn path_style(&self, before: &str) -> Option<PathStyle> {
        match text::first_word(before).0.to_lowercase().as_str() {
            "" => None,
            "save" | "load" => Some(PathStyle::RestOfLine),
            first if contains_ignoring_case(&self.words, first) => Some(PathStyle::RestOfLine),
            _ => (!self.games.is_empty()).then_some(PathStyle::Escaped),
        }
    }
}

fn contains_ignoring_case(words: &BTreeSet<String>, word: &str) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completions_depend_on_the_first_word() {
        let set = |word: &str| BTreeSet::from([word.to_owned()]);
        let (commands, saves, words, content) =
            (set("save"), set("siege"), set("run"), set("Sting"));
        let lessons = set("observer");
        let words =
            Completions { commands, saves, lessons, words, content, ..Completions::default() };
        assert_eq!(words.matching("", "s"), ["Sting", "save"]);
        assert_eq!(words.matching("", "S"), ["Sting"]);
        assert_eq!(words.matching("LOAD ", ""), ["siege"]);
        assert_eq!(words.matching("duel fury,", "S"), ["Sting"]);
        assert_eq!(words.matching("sting ", "S"), [""; 0]);
        assert_eq!(words.matching("xray ", "o"), ["observer", "off", "on"]);
        assert_eq!(words.matching("explain ", "o"), ["observer"]);
        assert_eq!(words.matching("calls ", "o"), [""; 0], "the word is not the session's here");
        assert_eq!(
            ["Run ", "save ", "Sting "].map(|before| words.path_style(before)),
            [Some(PathStyle::RestOfLine), Some(PathStyle::RestOfLine), None]
        );
        let menu = Completions { games: set("chess"), ..words };
        assert_eq!(
            ["", "chess "].map(|before| menu.path_style(before)),
            [None, Some(PathStyle::Escaped)]
        );
    }
}
