//! Reads a line of the knight's commands, whole or not at all.

use super::attack::Attack;
use super::moves::{Move, Strike, Turn, Walk};
use super::notation::{Steps, letter_of};
use crate::{Direction, Extension, Problem, text};

const EXIT: char = 'X';

/// The words that stand alone on their line.
pub(super) const WORDS: [&str; 4] = ["hint", "solve", "history", "replay"];

/// The letters that no attack may have.
pub(super) const OWN_LETTERS: [char; 5] = ['U', 'D', 'L', 'R', EXIT];

/// A line that was understood.
#[derive(Default)]
pub(super) struct Line {
    /// The moves before any `X`.
    pub moves: Vec<Box<dyn Move>>,
    pub exits: bool,
}

pub(super) fn parse(line: &str, arsenal: &[Attack]) -> Result<Line, Problem> {
    let mut tokens = tokens(line).peekable();
    if tokens.peek().is_none() {
        return Err(Problem::new("there is no command on the line"));
    }
    let mut parsed = Line::default();
    while let Some(token) = tokens.next() {
        let letter = letter_in(token)?;
        let digits = tokens.next_if(|next| is_number(next));
        let way = Direction::ALL.into_iter().find(|&way| letter_of(way) == letter);
        let is_attack = arsenal.iter().any(|attack| attack.letter() == letter);
        let command: Box<dyn Move> = match (way, digits) {
            (Some(way), Some(digits)) => Box::new(Walk { way, steps: Steps::parse(digits)? }),
            (Some(way), None) => Box::new(Turn { way }),
            _ if !is_attack && letter != EXIT => {
                return Err(Problem::new(format!("{} is not a command", text::quoted(token))));
            }
            (None, Some(_)) => return Err(Problem::new(format!("{letter} takes no number"))),
            (None, None) if is_attack => Box::new(Strike { letter }),
            (None, None) => {
                parsed.exits = true;
                continue;
            }
        };
        if !parsed.exits {
            parsed.moves.push(command);
        }
    }
    Ok(parsed)
}

/// The valid commands, in brief.
pub(super) fn reminder(arsenal: &[Attack]) -> String {
    let attacks = arsenal.iter().map(|attack| format!("{} {}", attack.letter(), attack.name()));
    let attacks = attacks.collect::<Vec<_>>().join(", ");
    format!(
        "Commands: U D L R and a digit from 1 to 9 walk. X ends the game. See 'help'.\nAttacks: {attacks}"
    )
}

/// Runs of digits and runs of anything else, so `U7d4F` is five tokens and `bad` is one.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| c == ',' || text::is_space(c)).flat_map(|mut word| {
        std::iter::from_fn(move || {
            let end =
                word.find(|c: char| c.is_ascii_digit() != is_number(word)).unwrap_or(word.len());
            let token;
            (token, word) = word.split_at(end);
            (!token.is_empty()).then_some(token)
        })
    })
}

fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

fn letter_in(token: &str) -> Result<char, Problem> {
    let quoted = || text::quoted(token);
    if is_number(token) {
        return Err(Problem::new(format!("the number {} follows no direction", quoted())));
    }
    let letter = token.parse().map(|letter: char| letter.to_ascii_uppercase());
    letter.map_err(|_| {
        if WORDS.contains(&&*token.to_lowercase()) {
            return Problem::new(format!("{} stands alone on its line", quoted()));
        }
        let is_letters = token.chars().all(char::is_alphabetic);
        let why = if is_letters { ", and two letters may not touch" } else { "" };
        let guess = text::did_you_mean(token, WORDS);
        Problem::new(format!("{} is not a command{why}{guess}", quoted()))
    })
}
