//! The shelf: which puzzle is being played, and those that were put aside.

use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::puzzle::{Best, Number, Solved};
use super::quest::{Levels, Quest};
use crate::unstable::Bests;
use crate::{Bus, Problem, text};

/// The main menu's name for the puzzles.
pub(super) const OFFER: &str = "puzzles";

#[derive(Serialize, Deserialize)]
pub(super) struct Shelf {
    pub puzzle: Number,
    /// Whether the list lies over the puzzle.
    pub is_choosing: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    left: Vec<(Number, Attempt)>,
    #[serde(skip)]
    pub marked: Option<Number>,
    #[serde(skip)]
    pub bests: Bests,
}

/// What a line asks of the shelf.
#[derive(Clone, Copy)]
pub(super) enum Wish {
    List(Option<Number>),
    Open(Number),
}

impl Wish {
    pub const WORDS: [&str; 3] = ["puzzles", "puzzle", "next"];

    /// `None` if the line, which is in lower case, is about something else.
    pub fn read(line: &str, shelf: Option<&Shelf>) -> Result<Option<Self>, Problem> {
        let (word, rest) = text::first_word(line);
        let Some(shelf) = shelf else {
            let elsewhere = "the puzzles are a game of their own: 'menu', and then 'new puzzles'";
            return if word.starts_with("puzzle") {
                Err(Problem::new(elsewhere))
            } else {
                Ok(None)
            };
        };
        Ok(Some(match (word, rest) {
            ("puzzles" | "puzzle", "") => Self::List(None),
            ("puzzles", number) => Self::List(Some(number.parse()?)),
            ("puzzle", number) => Self::Open(number.parse()?),
            (number, "") if shelf.is_choosing && number.starts_with(char::is_numeric) => {
                Self::Open(number.parse()?)
            }
            ("next", "") if !shelf.is_choosing => {
                shelf.puzzle.moved(1).map_or(Self::List(None), Self::Open)
            }
            _ => return Ok(None),
        }))
    }
}

impl Shelf {
    /// With no puzzle named, the list is open.
    pub fn new(named: Option<Number>) -> Self {
        let (puzzle, is_choosing) = (named.unwrap_or(Number::FIRST), named.is_none());
        Self { puzzle, is_choosing, left: Vec::new(), marked: None, bests: Bests::default() }
    }

    /// Puts the `present` attempt away, and takes out the one at puzzle `number`.
    pub fn turn_to(&mut self, number: Number, present: Attempt) -> Attempt {
        let left = std::mem::replace(&mut self.puzzle, number);
        self.left.extend(present.is_worth_keeping().then_some((left, present)));
        self.left.sort_by_key(|&(puzzle, _)| puzzle);
        let place = self.left.iter().position(|&(puzzle, _)| puzzle == number);
        place.map(|place| self.left.remove(place).1).unwrap_or_default()
    }

    pub fn best(&self) -> Option<Best> {
        self.puzzle.best(&self.bests)
    }

    /// Notes that the puzzle is cleared, and tells how that compares with the best so far.
    pub fn finish(&mut self, attempt: Best, bus: &mut Bus) {
        let before = self.best();
        self.puzzle.note(attempt, &mut self.bests);
        let best = self.best().unwrap_or(attempt);
        bus.emit(|| Solved { puzzle: self.puzzle, best, is_new: before != Some(best) });
    }

    /// Checks a shelf from a save, and that its `quest` is this puzzle.
    pub fn check(&self, quest: &Quest) -> Result<(), Problem> {
        for (_, attempt) in &self.left {
            attempt.lines(&quest.arsenal).map_err(|problem| problem.at("shelf.left"))?;
        }
        match &quest.levels {
            Levels::Given(field) if **field == self.puzzle.puzzle().field()? => Ok(()),
            _ => Err(Problem::new(format!("is not puzzle {}", self.puzzle)).at("quest.levels")),
        }
    }
}
