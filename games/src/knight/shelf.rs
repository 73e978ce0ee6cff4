//! The shelf: which puzzle is being played, and those that were put aside.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bests, Bus, Problem, text};

use super::attack::OWN_ATTACKS;
use super::attempt::Attempt;
use super::coins::Coins;
use super::puzzle::{Best, Number, Opened, Solved};
use super::quest::{Levels, Quest};

/// The main menu's name for the puzzles.
pub(super) const OFFER: &str = "puzzles";

#[derive(Serialize, Deserialize)]
pub(super) struct Shelf {
    pub puzzle: Number,
    /// Whether the list lies over the puzzle.
    pub is_choosing: bool,
    /// Whether the puzzle was already cleared when it was opened, and is still untouched.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shows_solution: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    left: Vec<(Number, Attempt)>,
    #[serde(skip)]
    pub marked: Option<Number>,
    #[serde(skip)]
    pub bests: Bests,
    /// The collection's pars and the player's best scores apply only with all four attacks.
    #[serde(skip)]
    pub has_all_attacks: bool,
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
    /// `quest` is the board of `puzzle`.
    pub fn new(puzzle: Number, is_choosing: bool, quest: &Quest) -> Self {
        Self {
            puzzle,
            is_choosing,
            shows_solution: false,
            left: Vec::new(),
            marked: None,
            bests: Bests::default(),
            has_all_attacks: has_all_attacks(quest),
        }
    }

    /// Emits the events that introduce the present puzzle.
    pub fn announce(&self, quest: &Quest, bus: &mut Bus) {
        let solved_par = || Some(quest.par(quest.field.board.size())?.cost);
        bus.emit(|| Opened::of(self.puzzle, self.par(self.puzzle).or_else(solved_par)));
        quest.announce_level(bus);
    }

    /// Puts the `present` attempt away, and takes out the one at puzzle `number`.
    pub fn turn_to(&mut self, number: Number, present: Attempt) -> Attempt {
        let left = std::mem::replace(&mut self.puzzle, number);
        self.left.extend(present.is_worth_keeping().then_some((left, present)));
        self.left.sort_by_key(|&(puzzle, _)| puzzle);
        let place = self.left.iter().position(|&(puzzle, _)| puzzle == number);
        place.map(|place| self.left.remove(place).1).unwrap_or_default()
    }

    /// The collection's par for `puzzle`, if that applies to this game.
    pub fn par(&self, puzzle: Number) -> Option<Coins> {
        self.has_all_attacks.then(|| puzzle.puzzle().par)
    }

    /// The player's best score for `puzzle`, if that applies to this game.
    pub fn best(&self, puzzle: Number) -> Option<Best> {
        puzzle.best(&self.bests).filter(|_| self.has_all_attacks)
    }

    /// Records that the puzzle is cleared, and emits how that compares with the best so far.
    pub fn finish(&mut self, attempt: Best, bus: &mut Bus) {
        let (puzzle, before) = (self.puzzle, self.best(self.puzzle));
        if self.has_all_attacks {
            puzzle.note(attempt, &mut self.bests);
        }
        let best = self.best(puzzle);
        let not_recorded = if self.has_all_attacks {
            self.bests.is_temporary.then_some("the moves came from a script or a link")
        } else {
            Some("this game is without some attacks")
        };
        let (best, is_new) = (best.unwrap_or(attempt), best != before);
        bus.emit(|| Solved { puzzle, best, is_new, not_recorded });
    }

    /// Checks a shelf from a save, and that its `quest` is this puzzle.
    pub fn resume(&mut self, quest: &Quest) -> Result<(), Problem> {
        self.has_all_attacks = has_all_attacks(quest);
        self.shows_solution &= quest.is_won();
        for (_, attempt) in &self.left {
            attempt.lines(&quest.arsenal).map_err(|problem| problem.at("shelf.left"))?;
        }
        match &quest.levels {
            Levels::Given(field) if **field == self.puzzle.puzzle().field()? => Ok(()),
            _ => Err(Problem::new(format!("is not puzzle {}", self.puzzle)).at("quest.levels")),
        }
    }
}

fn has_all_attacks(quest: &Quest) -> bool {
    OWN_ATTACKS.iter().all(|&letter| quest.attack(letter).is_some())
}
