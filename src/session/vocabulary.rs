//! The words that Tab can complete at a prompt.

use std::collections::BTreeSet;

use tiltyard_patterns::engine::{HelpSpec, InPlay, KindSpec};
use tiltyard_patterns::plugin::Registry;

use super::host::Storage;
use super::words::{MENU_WORDS, PROMPT_WORDS, REWIND, offers_rewind};
use crate::{Pattern, text};

#[derive(Debug, Default)]
pub struct Vocabulary {
    /// The session's words, which only ever start a line.
    commands: BTreeSet<String>,
    saves: BTreeSet<String>,
    /// The games at the main menu, or else a game's own words.
    names: BTreeSet<String>,
}

impl Vocabulary {
    /// The words of every prompt, and the names of the saves.
    pub(super) fn common(storage: &dyn Storage) -> Self {
        let saves = storage.names().into_iter().flatten();
        Self {
            commands: PROMPT_WORDS.map(String::from).into(),
            saves: saves.filter(|name| !name.contains(text::is_control)).collect(),
            names: BTreeSet::new(),
        }
    }

    pub(super) fn at_menu(mut self, registry: &Registry) -> Self {
        self.commands.extend(MENU_WORDS.map(String::from));
        self.names.extend(KindSpec::all(registry).map(|kind| kind.name.into()));
        self
    }

    pub(super) fn at_game(mut self, active: Option<&InPlay>, registry: &Registry) -> Self {
        if let Some(active) = active {
            self.commands.extend(offers_rewind(active, registry).then(|| REWIND.into()));
            self.names.extend(active.content.entries().iter().map(|entry| entry.name.clone()));
            self.names.extend(HelpSpec::from(active.game.help()).words);
        }
        self
    }

    /// The words that start with `typed`, and that may follow the text `before` it.
    pub fn fitting(&self, before: &str, typed: &str) -> Vec<String> {
        let patterns = Pattern::ALL.iter().map(|pattern| pattern.name());
        let known: Vec<&str> = match text::first_word(before).0.to_lowercase().as_str() {
            "" => self.commands.union(&self.names).map(String::as_str).collect(),
            "save" | "load" => self.saves.iter().map(String::as_str).collect(),
            "xray" => patterns.chain(["on", "off"]).collect(),
            "explain" | "lessons" => patterns.collect(),
            _ => self.names.iter().map(String::as_str).collect(),
        };
        let typed = typed.to_lowercase();
        let fitting = known.into_iter().filter(|word| word.to_lowercase().starts_with(&typed));
        fitting.map(String::from).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_offered_depends_on_the_first_word() {
        let set = |word: &str| BTreeSet::from([word.to_owned()]);
        let words = Vocabulary { commands: set("save"), saves: set("siege"), names: set("Sting") };
        assert_eq!(words.fitting("", "s"), ["Sting", "save"]);
        assert_eq!(words.fitting("LOAD ", ""), ["siege"]);
        assert_eq!(words.fitting("duel fury,", "S"), ["Sting"]);
        assert_eq!(words.fitting("xray ", "o"), ["observer", "on", "off"]);
        assert_eq!(words.fitting("explain ", "o"), ["observer"]);
    }
}
