//! The words that the session keeps for itself, and the lists that follow some of them.

use tiltyard_patterns::engine::InPlay;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::Patterns;
use tiltyard_patterns::{Claim, Pattern, Problem, Registrar, text};

use crate::host::DISPLAYS;

/// The first release's words at every prompt. No game's grammar may start a line with one.
pub const PROMPT_WORDS: [&str; 11] =
    ["help", "state", "save", "load", "xray", "watch", "menu", "quit", "undo", "redo", "show"];

/// The main menu's own words. Like those of every prompt, no game can have one as its name.
pub const MENU_WORDS: [&str; 6] = ["continue", "new", "explain", "lessons", "saves", "plugins"];

pub(super) const REWIND: &str = "rewind";
pub(super) const CALLS: &str = "calls";
pub(super) const DIAGRAM: &str = "diagram";

/// These came after the first release, so they are not reserved and yield to a game that has them.
pub(super) const ADDED_WORDS: [&str; 3] = [REWIND, CALLS, DIAGRAM];

/// Reads `on`, `off` or a list of patterns.
pub fn parse_xray(list: &str) -> Result<Patterns, Problem> {
    match list.to_lowercase().as_str() {
        "on" | "" => Ok(Patterns::ALL),
        "off" => Ok(Patterns::default()),
        _ => parse_patterns(list),
    }
}

pub(super) fn parse_patterns(list: &str) -> Result<Patterns, Problem> {
    if list.replace('-', " ").eq_ignore_ascii_case("chain of responsibility") {
        return Ok([Pattern::Chain].into_iter().collect());
    }
    let names = list.split(|c| c == ',' || text::is_space(c)).filter(|name| !name.is_empty());
    names.map(str::parse::<Pattern>).collect()
}

/// Whether `game` has `word` in its grammar, or a plugin has claimed it there.
pub(super) fn is_games_own(word: &str, game: &InPlay, registry: &Registry) -> bool {
    registry.is_taken(&Claim::word(word).within(Some(game.kind.name)))
        || game.game.help().words.iter().any(|own| own.eq_ignore_ascii_case(word))
}

/// Whether `word` is an added one that `game` is known to have no use for.
pub(super) fn is_no_use_to(word: &str, game: &InPlay, registry: &Registry) -> bool {
    ADDED_WORDS.contains(&word) && game.game.help().is_closed && !is_games_own(word, game, registry)
}

/// The added words that are the session's at the prompt of `game`, and work there.
pub(super) fn added_words(
    game: &InPlay,
    registry: &Registry,
) -> impl Iterator<Item = &'static str> {
    let works = |word: &&str| *word != REWIND || game.kind.is_stepped;
    ADDED_WORDS.into_iter().filter(works).filter(|word| !is_games_own(word, game, registry))
}

/// Reserves the session's own words and observers, so that no plugin can register them.
pub fn reserve_names(registrar: &mut Registrar) {
    for word in PROMPT_WORDS {
        registrar.reserve(Claim::word(word));
    }
    for word in MENU_WORDS.into_iter().chain(PROMPT_WORDS) {
        registrar.reserve(Claim::name("command", word));
    }
    for observer in DISPLAYS {
        registrar.reserve(Claim::name("observer", observer));
    }
}
