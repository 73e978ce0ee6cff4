//! Parses a line such as `U3 2(R1 F)` into moves. One error makes the whole line invalid.

use tiltyard_patterns::{Component, Direction, Extension, Problem, number_in, text};

use super::{Move, MoveGroup, Steps, Strike, Turn, Walk};
use crate::knight::board::attack::{self, Attack};
use crate::knight::board::direction_letter;

/// The letter that ends the game.
pub const EXIT: char = 'X';

/// The letters that an attack cannot use.
pub const RESERVED_LETTERS: [char; 5] = ['U', 'D', 'L', 'R', EXIT];

/// The commands that are not moves. Each must be alone on its line.
pub const KEYWORDS: [&str; 8] =
    ["hint", "solve", "history", "replay", "restart", "par", "score", "seed"];

#[derive(Default)]
pub struct ParsedLine {
    /// The moves before the first `X`.
    pub moves: Vec<Box<dyn Move>>,
    pub exits: bool,
}

pub fn parse(line: &str, attacks: &[Attack]) -> Result<ParsedLine, Problem> {
    let tokens = tokenize(line);
    if tokens.is_empty() {
        return Err(Problem::new("there is no command on the line"));
    }
    let mut parser = Parser {
        tokens: &tokens,
        attacks,
        line: ParsedLine::default(),
        open_groups: Vec::new(),
        grouped_moves: 0,
    };
    while let Some(token) = parser.next_token() {
        match token.kind {
            TokenKind::Word => parser.parse_command(token.text)?,
            TokenKind::Number => parser.open_repeated_group(token.text)?,
            TokenKind::Open => parser.open_groups.push((1, Vec::new())),
            TokenKind::Close => parser.close_group()?,
        }
    }
    parser.finish()
}

/// Returns a short description of the valid commands.
pub fn usage(attacks: &[Attack]) -> String {
    let attacks = attacks.iter().map(|attack| format!("{} {}", attack.letter(), attack.name()));
    format!(
        "Commands: U D L R and a digit from 1 to 9 walk. X ends the game. See 'help'.\nAttacks: {}",
        attacks.collect::<Vec<_>>().join(", ")
    )
}

struct Parser<'a> {
    /// The tokens that have not been read yet.
    tokens: &'a [Token<'a>],
    attacks: &'a [Attack],
    line: ParsedLine,
    /// The repeat count and the parts of each group that is still open. The innermost is last.
    open_groups: Vec<(usize, Vec<Box<dyn Move>>)>,
    /// How many moves the closed outermost groups play in total, including repeats.
    grouped_moves: usize,
}

impl<'a> Parser<'a> {
    fn next_token(&mut self) -> Option<&'a Token<'a>> {
        self.tokens.split_off_first()
    }

    fn parse_command(&mut self, word: &str) -> Result<(), Problem> {
        let letter = parse_letter(word)?;
        let direction = Direction::ALL.into_iter().find(|&known| direction_letter(known) == letter);
        let has_number = self.next_is_argument(letter, direction.is_some())?;
        let number = if has_number { self.next_token() } else { None };
        let is_attack = attack::with_letter(self.attacks, letter).is_some();
        match (direction, number) {
            (Some(direction), Some(number)) => {
                self.push(Box::new(Walk { direction, steps: Steps::parse(number.text)? }));
            }
            (Some(direction), None) => self.push(Box::new(Turn { direction })),
            _ if !is_attack && letter != EXIT => {
                return Err(Problem::new(format!("{} is not a command", text::quoted(word))));
            }
            (None, Some(_)) => return Err(Problem::new(format!("{letter} takes no number"))),
            (None, None) if is_attack => self.push(Box::new(Strike { letter })),
            (None, None) if self.open_groups.is_empty() => self.line.exits = true,
            (None, None) => return Err(Problem::new(format!("{EXIT} is not allowed in a group"))),
        }
        Ok(())
    }

    /// Returns `true` if the next token is a number that belongs to `letter`. A number between a
    /// direction and a `(` belongs to the one that it touches, so it must touch exactly one.
    fn next_is_argument(&self, letter: char, is_direction: bool) -> Result<bool, Problem> {
        match self.tokens {
            [number, open, ..]
                if (number.kind, open.kind) == (TokenKind::Number, TokenKind::Open) =>
            {
                if is_direction && number.touches_previous == open.touches_previous {
                    return Err(Problem::new(format!(
                        "the number {} may belong to {letter} or to the group; separate them, as \
                         in '{letter}1 2(F)' or '{letter} 2(F)'",
                        text::quoted(number.text)
                    )));
                }
                Ok(is_direction && number.touches_previous)
            }
            [token, ..] => Ok(token.kind == TokenKind::Number),
            [] => Ok(false),
        }
    }

    /// Adds a move to the innermost open group, or else to the line. Moves after `X` are dropped.
    fn push(&mut self, command: Box<dyn Move>) {
        match self.open_groups.last_mut() {
            Some((_, parts)) => parts.push(command),
            None if self.line.exits => {}
            None => self.line.moves.push(command),
        }
    }

    /// Parses a number that belongs to no letter, and so must be the repeat count of a group.
    fn open_repeated_group(&mut self, digits: &str) -> Result<(), Problem> {
        if self.next_token().is_none_or(|token| token.kind != TokenKind::Open) {
            let number = text::quoted(digits);
            return Err(Problem::new(format!("the number {number} follows no direction")));
        }
        let times = number_in(digits, 1..=MoveGroup::MAX_LEAVES)?;
        self.open_groups.push((times, Vec::new()));
        Ok(())
    }

    fn close_group(&mut self) -> Result<(), Problem> {
        let Some((times, parts)) = self.open_groups.pop() else {
            return Err(Problem::new("a ')' has no matching '('"));
        };
        let group = MoveGroup::new(times, parts)?;
        if self.open_groups.is_empty() {
            self.grouped_moves += group.leaf_count();
        }
        self.push(Box::new(group));
        Ok(())
    }

    fn finish(self) -> Result<ParsedLine, Problem> {
        if !self.open_groups.is_empty() {
            return Err(Problem::new("a '(' is not closed"));
        }
        let max = MoveGroup::MAX_LEAVES;
        if self.grouped_moves > max {
            let cause = format!("the groups on a line may play at most {max} commands in all");
            return Err(Problem::new(cause));
        }
        Ok(self.line)
    }
}

/// Returns the single character that `word` consists of, in upper case.
fn parse_letter(word: &str) -> Result<char, Problem> {
    if let Ok(letter) = word.parse::<char>() {
        return Ok(letter.to_ascii_uppercase());
    }
    let quoted = text::quoted(word);
    if KEYWORDS.contains(&&*word.to_lowercase()) {
        return Err(Problem::new(format!("{quoted} must be alone on its line")));
    }
    let is_letters = word.chars().all(char::is_alphabetic);
    let reason = if is_letters { ", and letters must be separated by a space" } else { "" };
    let suggestion = text::did_you_mean(word, KEYWORDS);
    Err(Problem::new(format!("{quoted} is not a command{reason}{suggestion}")))
}

struct Token<'a> {
    kind: TokenKind,
    text: &'a str,
    /// Whether there is no space or comma between this token and the previous one.
    touches_previous: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TokenKind {
    Word,
    Number,
    Open,
    Close,
}

/// Splits a line into parentheses, runs of digits, and runs of other characters. For example,
/// `U7d4F` is five tokens and `bad` is one.
fn tokenize(line: &str) -> Vec<Token<'_>> {
    let kind_of = |c: char| match c {
        '0'..='9' => TokenKind::Number,
        '(' => TokenKind::Open,
        ')' => TokenKind::Close,
        _ => TokenKind::Word,
    };
    let mut tokens = Vec::new();
    for chunk in line.split(|c| c == ',' || text::is_space(c)) {
        let mut rest = chunk;
        while let Some(kind) = rest.chars().next().map(kind_of) {
            let end = match kind {
                TokenKind::Open | TokenKind::Close => 1,
                _ => rest.find(|c| kind_of(c) != kind).unwrap_or(rest.len()),
            };
            let touches_previous = rest.len() < chunk.len();
            tokens.push(Token { kind, text: &rest[..end], touches_previous });
            rest = &rest[end..];
        }
    }
    tokens
}
