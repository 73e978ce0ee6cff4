//! The words that the session understands, and the parsing of a typed line.
//!
//! [`PROMPT_WORDS`] and [`MENU_WORDS`] are reserved. Any other word that a game declares belongs
//! to that game, even if the session has a command of the same name.

pub mod completion;
pub mod flags;
pub mod listings;
pub mod menu_entries;

use tiltyard_patterns::engine::{Environment, GameInstance, World};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::PatternSet;
use tiltyard_patterns::{Claim, Pattern, Problem, Registrar, text};

use crate::host::HOST_OBSERVERS;

/// The reserved words of every prompt. A game's commands must not start with one.
pub const PROMPT_WORDS: [&str; 11] =
    ["help", "state", "save", "load", "xray", "watch", "menu", "quit", "undo", "redo", "show"];

/// The reserved words of the main menu. No game can be named after these or the [`PROMPT_WORDS`].
pub const MENU_WORDS: [&str; 6] = ["continue", "new", "explain", "lessons", "saves", "plugins"];

pub(crate) const REWIND: &str = "rewind";
pub(crate) const CALLS: &str = "calls";
pub(crate) const DIAGRAM: &str = "diagram";

/// The session's commands that are not reserved.
pub(crate) const REPLAY_WORDS: [&str; 3] = [REWIND, CALLS, DIAGRAM];

/// Reserves the session's words and observer names, so that no plugin can register them.
pub fn reserve_names(registrar: &mut Registrar) {
    for word in PROMPT_WORDS {
        registrar.reserve(Claim::word(word));
    }
    for word in MENU_WORDS.into_iter().chain(PROMPT_WORDS) {
        registrar.reserve(Claim::name("command", word));
    }
    for observer in HOST_OBSERVERS {
        registrar.reserve(Claim::name("observer", observer));
    }
}

/// Returns whether `game` lists `word` in its help, or a plugin has claimed it for that game.
pub(crate) fn is_declared_by_game(word: &str, game: &GameInstance, registry: &Registry) -> bool {
    let help = game.game.help();
    registry.is_claimed(&Claim::word(word).within(Some(game.kind.name)))
        || help.words.iter().any(|declared| declared.eq_ignore_ascii_case(word))
        || help.entries.iter().any(|(form, _)| text::first_word(form).0.eq_ignore_ascii_case(word))
}

/// Returns the [`REPLAY_WORDS`] that work as session commands in `game`.
pub(crate) fn available_replay_words(
    game: &GameInstance,
    registry: &Registry,
) -> Vec<&'static str> {
    let supported = REPLAY_WORDS.into_iter().filter(|word| *word != REWIND || game.kind.is_stepped);
    supported.filter(|word| !is_declared_by_game(word, game, registry)).collect()
}

/// A line that is not blank, with the surrounding white space removed.
pub(crate) struct TypedLine<'a> {
    pub text: &'a str,
    /// The first word, in lower case.
    pub word: String,
    /// The text after the first word.
    pub rest: &'a str,
}

impl<'a> TypedLine<'a> {
    /// Returns `None` if the line is blank.
    pub fn new(text: &'a str) -> Option<Self> {
        let text = text.trim_matches(text::is_space);
        let (word, rest) = text::first_word(text);
        (!text.is_empty()).then(|| Self { text, word: word.to_lowercase(), rest })
    }

    /// Returns whether the line is one of `words`. It is an error if an argument follows the word.
    pub fn is_one_of(&self, words: &[&str]) -> Result<bool, Problem> {
        let is_listed = words.contains(&&*self.word);
        if is_listed && !self.rest.is_empty() {
            let word = text::quoted(text::first_word(self.text).0);
            return Err(Problem::new(format!("{word} takes nothing after it")));
        }
        Ok(is_listed)
    }
}

/// Parses `on`, `off` or a list of patterns.
pub fn parse_xray(list: &str) -> Result<PatternSet, Problem> {
    match list.to_lowercase().as_str() {
        "on" | "" => Ok(PatternSet::ALL),
        "off" => Ok(PatternSet::default()),
        _ => parse_patterns(list),
    }
}

pub(crate) fn parse_patterns(list: &str) -> Result<PatternSet, Problem> {
    if list.replace('-', " ").eq_ignore_ascii_case("chain of responsibility") {
        return Ok([Pattern::Chain].into_iter().collect());
    }
    let names = list.split(|c| c == ',' || text::is_space(c)).filter(|name| !name.is_empty());
    names.map(str::parse::<Pattern>).collect()
}

/// Returns the active game's commands in `line`, without running them. Returns `None` if the line
/// is invalid, or if the game cannot parse a line without running it.
pub(crate) fn parse_file_line(line: &str, world: &World) -> Option<Vec<String>> {
    let GameInstance { game, content, .. } = world.active()?;
    let grammar = game.abilities().file_grammar?;
    grammar.commands_in(line, &mut Environment::silent().context(content)).ok()
}
