//! Reads a line of the knight's commands, whole or not at all.

use tiltyard_patterns::{Component, Extension, Problem, number_in, text};

use super::attack::Attack;
use super::moves::{Move, Moves, Strike, Turn, Walk};
use super::notation::{Steps, way_of};
use super::quest::Quest;
use super::sketch::Sketch;
use super::tokens::{Kind, Token, tokens};

pub(super) const EXIT: char = 'X';

/// The words that stand alone on their line.
pub(super) const WORDS: [&str; 8] =
    ["hint", "solve", "history", "replay", "restart", "par", "score", "seed"];

/// The letters that no attack may have.
pub(super) const OWN_LETTERS: [char; 5] = ['U', 'D', 'L', 'R', EXIT];

/// A line that was understood.
#[derive(Default)]
pub(super) struct Line {
    /// The moves before any `X`.
    pub moves: Vec<Box<dyn Move>>,
    pub exits: bool,
}

impl Line {
    /// What its moves would do, and whether they would all be played.
    pub fn sketch(&self, quest: &Quest) -> (Sketch, bool) {
        let mut sketch = Sketch::of(quest);
        let flow = self.moves.iter().try_for_each(|command| command.sketch(&mut sketch));
        (sketch, flow.is_continue())
    }
}

pub(super) fn parse(line: &str, arsenal: &[Attack]) -> Result<Line, Problem> {
    let tokens: Vec<_> = tokens(line).collect();
    if tokens.is_empty() {
        return Err(Problem::new("there is no command on the line"));
    }
    let (mut reader, mut rest) = (Reader::default(), &tokens[..]);
    while let [token, after @ ..] = rest {
        rest = after;
        match token.kind {
            Kind::Word => reader.command(token.text, &mut rest, arsenal)?,
            Kind::Number if rest.split_off_first().is_some_and(|next| next.kind == Kind::Open) => {
                reader.open(number_in(token.text, 1..=Moves::MOST_LEAVES)?);
            }
            Kind::Number => {
                let number = text::quoted(token.text);
                return Err(Problem::new(format!("the number {number} follows no direction")));
            }
            Kind::Open => reader.open(1),
            Kind::Close => reader.close()?,
        }
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    line: Line,
    /// The groups that are not yet closed, each with its count. The innermost is last.
    open: Vec<(usize, Vec<Box<dyn Move>>)>,
    /// How many commands the line's finished groups play.
    grouped: usize,
}

impl Reader {
    /// Reads the command that begins with `word`.
    fn command(
        &mut self,
        word: &str,
        rest: &mut &[Token<'_>],
        arsenal: &[Attack],
    ) -> Result<(), Problem> {
        let letter = letter_in(word)?;
        let is_attack = arsenal.iter().any(|attack| attack.letter() == letter);
        match (way_of(letter), number_of(letter, rest)?) {
            (Some(way), Some(digits)) => {
                self.add(Box::new(Walk { way, steps: Steps::parse(digits)? }));
            }
            (Some(way), None) => self.add(Box::new(Turn { way })),
            _ if !is_attack && letter != EXIT => {
                return Err(Problem::new(format!("{} is not a command", text::quoted(word))));
            }
            (None, Some(_)) => return Err(Problem::new(format!("{letter} takes no number"))),
            (None, None) if is_attack => self.add(Box::new(Strike { letter })),
            (None, None) => self.exit()?,
        }
        Ok(())
    }

    fn add(&mut self, command: Box<dyn Move>) {
        match self.open.last_mut() {
            Some((_, parts)) => parts.push(command),
            None if self.line.exits => {}
            None => self.line.moves.push(command),
        }
    }

    fn exit(&mut self) -> Result<(), Problem> {
        if !self.open.is_empty() {
            return Err(Problem::new(format!("{EXIT} cannot stand in a group")));
        }
        self.line.exits = true;
        Ok(())
    }

    fn open(&mut self, times: usize) {
        self.open.push((times, Vec::new()));
    }

    fn close(&mut self) -> Result<(), Problem> {
        let (times, parts) =
            self.open.pop().ok_or_else(|| Problem::new("a ')' closes no group"))?;
        let group = Moves::new(times, parts)?;
        self.grouped += if self.open.is_empty() { group.leaves() } else { 0 };
        self.add(Box::new(group));
        Ok(())
    }

    fn finish(self) -> Result<Line, Problem> {
        let most = Moves::MOST_LEAVES;
        if !self.open.is_empty() {
            Err(Problem::new("a '(' is not closed"))
        } else if self.grouped > most {
            Err(Problem::new(format!(
                "the groups on a line may play at most {most} commands in all"
            )))
        } else {
            Ok(self.line)
        }
    }
}

/// Takes the number that belongs to `letter`, if one comes next. Between a direction and a
/// bracket, a number belongs to the one that it touches.
fn number_of<'a>(letter: char, rest: &mut &[Token<'a>]) -> Result<Option<&'a str>, Problem> {
    let is_its = match **rest {
        [
            number @ Token { kind: Kind::Number, text, .. },
            open @ Token { kind: Kind::Open, .. },
            ..,
        ] => {
            let is_way = way_of(letter).is_some();
            if is_way && number.touches == open.touches {
                return Err(Problem::new(format!(
                    "the number {} may belong to {letter} or to the group; part them, as in \
                     '{letter}1 2(F)' or '{letter} 2(F)'",
                    text::quoted(text)
                )));
            }
            is_way && number.touches
        }
        [Token { kind, .. }, ..] => kind == Kind::Number,
        [] => false,
    };
    Ok(is_its.then(|| rest.split_off_first()).flatten().map(|number| number.text))
}

/// The valid commands, in brief.
pub(super) fn reminder(arsenal: &[Attack]) -> String {
    let attacks = arsenal.iter().map(|attack| format!("{} {}", attack.letter(), attack.name()));
    let attacks = attacks.collect::<Vec<_>>().join(", ");
    format!(
        "Commands: U D L R and a digit from 1 to 9 walk. X ends the game. See 'help'.\nAttacks: {attacks}"
    )
}

fn letter_in(token: &str) -> Result<char, Problem> {
    let quoted = || text::quoted(token);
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
