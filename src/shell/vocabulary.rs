//! The words that Tab can complete at a prompt.

use std::collections::BTreeSet;

use tiltyard_patterns::game::HelpSpec;
use tiltyard_patterns::plugin::entries;

use super::session::Session;
use super::{menu, store, words};
use crate::{Extension, GameKind, Pattern, text};

#[derive(Debug)]
pub(super) struct Vocabulary {
    /// The shell's words, which only ever start a line.
    commands: BTreeSet<String>,
    saves: BTreeSet<String>,
    /// The games at the main menu, or else a game's own words.
    names: BTreeSet<String>,
}

impl Vocabulary {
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

impl Session<'_> {
    pub(super) fn vocabulary(&self, is_at_menu: bool) -> Vocabulary {
        let saves = store::names(&self.options.saves).into_iter().flatten();
        let saves = saves.filter(|name| !name.contains(text::is_control)).collect();
        let mut commands = BTreeSet::from(words::RESERVED.map(String::from));
        let mut names = BTreeSet::new();
        if is_at_menu {
            commands.extend(menu::WORDS.map(String::from));
            let games = self.registry.catalogue::<GameKind>().iter();
            names.extend(games.map(|kind| kind.name().into()));
        } else if let Some(active) = self.world.active() {
            names.extend(entries(&active.content).iter().map(|entry| entry.name.clone()));
            for (form, _) in HelpSpec::from(active.game.help()).entries {
                let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_lowercase);
                names.extend(form.split([' ', ',']).filter(is_word).map(String::from));
            }
        }
        Vocabulary { commands, saves, names }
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
