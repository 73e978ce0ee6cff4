//! Parts a line of the knight's commands into words, numbers and brackets.

use tiltyard_patterns::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Open,
    Close,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Whether nothing parts it from the token before.
    pub touches: bool,
}

/// Each bracket, and runs of digits or of anything else. So `U7d4F` is five tokens and `bad` is one.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = Token<'_>> {
    line.split(|c| c == ',' || text::is_space(c)).flat_map(|word| {
        let mut rest = word;
        std::iter::from_fn(move || {
            let (kind, touches) = (kind_of(rest.chars().next()?), rest.len() < word.len());
            let end = match kind {
                Kind::Open | Kind::Close => 1,
                _ => rest.find(|c| kind_of(c) != kind).unwrap_or(rest.len()),
            };
            let text;
            (text, rest) = rest.split_at(end);
            Some(Token { kind, text, touches })
        })
    })
}

fn kind_of(c: char) -> Kind {
    match c {
        '0'..='9' => Kind::Number,
        '(' => Kind::Open,
        ')' => Kind::Close,
        _ => Kind::Word,
    }
}
