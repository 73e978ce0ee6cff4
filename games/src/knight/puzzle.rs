//! One puzzle of the collection, by its number: the player's best at it, and what is told of it.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bests, Event, Level, News, Problem, Tint, Topic, number_in, within};

use super::coins::Coins;
use super::collection::{PUZZLES, Puzzle};

/// A puzzle's place in the collection, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub(super) struct Number(usize);

/// The least that the player has paid for a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(super) struct Best {
    pub cost: Coins,
    /// Whether that took a hint or `solve`.
    pub helped: bool,
}

impl Best {
    pub fn meets(self, par: Coins) -> bool {
        !self.helped && self.cost <= par
    }
}

impl Number {
    pub const FIRST: Self = Self(1);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=PUZZLES.len()).map(Self)
    }

    pub fn puzzle(self) -> &'static Puzzle {
        &PUZZLES[self.0 - 1]
    }

    /// The one that many places on, if there is one.
    pub fn moved(self, places: isize) -> Option<Self> {
        Self::try_from(self.0.checked_add_signed(places)?).ok()
    }

    /// Of two that cost the same, the one without help.
    pub fn best(self, bests: &Bests) -> Option<Best> {
        let kept = [false, true].into_iter().filter_map(|helped| {
            let cost = bests.get(&self.name_of_best(helped))?.try_into().ok()?;
            Some(Best { cost: Coins::new(cost), helped })
        });
        kept.min_by_key(|best| best.cost)
    }

    pub fn note(self, Best { cost, helped }: Best, bests: &mut Bests) {
        bests.note(&self.name_of_best(helped), cost.get().into());
    }

    fn name_of_best(self, helped: bool) -> String {
        format!("knight::puzzle_{self}{}", if helped { "_helped" } else { "" })
    }
}

impl FromStr for Number {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        number_in(word, 1..=PUZZLES.len()).map(Self)
    }
}

impl TryFrom<usize> for Number {
    type Error = Problem;

    fn try_from(number: usize) -> Result<Self, Problem> {
        within(number, 1..=PUZZLES.len()).map(Self)
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.cost, if self.helped { " with help" } else { "" })
    }
}

#[derive(Serialize)]
pub(super) struct Opened {
    puzzle: Number,
    name: &'static str,
    idea: &'static str,
    /// `None` if no way to clear it was found with the attacks that the game has.
    par: Option<Coins>,
}

impl Opened {
    pub fn of(puzzle: Number, par: Option<Coins>) -> Self {
        let &Puzzle { name, idea, .. } = puzzle.puzzle();
        Self { puzzle, name, idea, par }
    }
}

impl Event for Opened {
    const TOPIC: Topic = Topic::new("knight::puzzle", Level::Info);

    fn tint(&self) -> Tint {
        Tint::Strong
    }

    /// The full screen has all this above the board.
    fn news(&self) -> News {
        News::Routine
    }
}

impl Display for Opened {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, name, idea, par } = self;
        match par {
            Some(par) => write!(f, "Puzzle {puzzle}: {name}. Par is {par}.\n{idea}"),
            None => write!(f, "Puzzle {puzzle}: {name}. It has no par with these attacks.\n{idea}"),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Solved {
    pub puzzle: Number,
    pub best: Best,
    pub is_new: bool,
    /// Why the score is not added to the player's best scores, if it is not.
    #[serde(skip)]
    pub not_recorded: Option<&'static str>,
}

impl Event for Solved {
    const TOPIC: Topic = Topic::new("knight::puzzle_solved", Level::Info);
}

impl Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, best, is_new, not_recorded } = self;
        if let Some(reason) = not_recorded {
            return write!(f, "This score is not recorded, because {reason}.");
        }
        write!(
            f,
            "Your best for puzzle {puzzle} is {} {best}.",
            if *is_new { "now" } else { "still" }
        )
    }
}
