//! The words that every prompt understands.

use std::num::NonZeroU64;

use crate::{Pattern, Problem, number_in, text};

/// No game's grammar may start a line with one of these.
pub(super) const RESERVED: [&str; 11] =
    ["help", "state", "save", "load", "xray", "watch", "menu", "quit", "undo", "redo", "show"];

/// Each form with what it does. Games list `undo` and `redo` themselves, if they have them.
pub(super) const HELP: [(&str, &str); 7] = [
    ("state", "show where the game stands"),
    ("watch", "go on in full screen"),
    ("xray on|off|PATTERN", "show the design patterns at work"),
    ("save [NAME]", "save every game in progress"),
    ("load [NAME]", "load a saved world"),
    ("menu", "go to the main menu; the game stays in progress"),
    ("help, quit", "show this; leave"),
];
pub(super) const SHOW_HELP: (&str, &str) =
    ("show every N", "show the state every N cycles of a run; 0 is at its end");

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Word<'a> {
    Help,
    State,
    Save(&'a str),
    Load(&'a str),
    Xray(Vec<Pattern>),
    Watch,
    Menu,
    Quit,
    Undo,
    Redo,
    ShowEvery(Option<NonZeroU64>),
}

impl<'a> Word<'a> {
    /// `None` if the line is not the shell's.
    pub fn parse(line: &'a str) -> Result<Option<Self>, Problem> {
        let (first, rest) = text::first_word(line);
        let word = match first.to_lowercase().as_str() {
            "save" => return Ok(Some(Self::Save(text::unquoted(rest)))),
            "load" => return Ok(Some(Self::Load(text::unquoted(rest)))),
            "xray" => return Ok(Some(Self::Xray(parse_xray(rest)?))),
            "show" => return Ok(Some(Self::ShowEvery(parse_every(rest)?))),
            "help" | "?" => Self::Help,
            "state" => Self::State,
            "watch" => Self::Watch,
            "menu" => Self::Menu,
            "quit" => Self::Quit,
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            _ => return Ok(None),
        };
        if rest.is_empty() {
            return Ok(Some(word));
        }
        Err(Problem::new(format!("{} takes nothing after it", text::quoted(first))))
    }
}

/// Reads `on`, `off` or a list of patterns.
pub(super) fn parse_xray(list: &str) -> Result<Vec<Pattern>, Problem> {
    match list.to_lowercase().as_str() {
        "on" | "" => Ok(Pattern::ALL.to_vec()),
        "off" => Ok(Vec::new()),
        _ => list
            .split(|c| c == ',' || text::is_space(c))
            .filter(|name| !name.is_empty())
            .map(str::parse)
            .collect(),
    }
}

fn parse_every(rest: &str) -> Result<Option<NonZeroU64>, Problem> {
    match text::first_word(rest) {
        (every, number) if every.eq_ignore_ascii_case("every") && !number.is_empty() => {
            number_in(number, 0..=u64::MAX).map(NonZeroU64::new)
        }
        _ => Err(Problem::new("'show' is used as in 'show every 10'; 'state' shows the game now")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reserved_word_is_the_shells_in_any_case() {
        assert!(RESERVED.iter().all(|word| Word::parse(&word.to_uppercase()) != Ok(None)));
        assert_eq!(Word::parse("saved"), Ok(None));
    }

    #[test]
    fn words_take_what_follows_them() {
        assert_eq!(Word::parse(" Save 'My Game' "), Ok(Some(Word::Save("My Game"))));
        assert_eq!(Word::parse("show every 0"), Ok(Some(Word::ShowEvery(None))));
        assert_eq!(
            Word::parse("xray builder, memento"),
            Ok(Some(Word::Xray(vec![Pattern::Builder, Pattern::Memento])))
        );
        assert!(Word::parse("quit now").is_err() && Word::parse("xray bilder").is_err());
    }
}
