//! The state of a game of puzzles: the current puzzle, the attempts at others, and the best scores.

pub mod collection;

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{
    Bus, Context, Event, Level, News, PersonalBests, Problem, Tint, Topic, impl_event, text,
};

use self::collection::{BestScore, Puzzle, PuzzleNumber};
use super::board::attack::{self, Attack, BUILT_IN_LETTERS};
use super::board::coins::Coins;
use super::moves::parser::{self, ParsedLine};
use super::quest::{Levels, Quest};
use super::score::HelpUsed;

/// The name of the puzzles in the main menu.
pub const MENU_NAME: &str = "puzzles";

/// Creates the starting state of a puzzle.
pub fn new_quest(number: PuzzleNumber, cx: &Context<'_>) -> Result<Quest, Problem> {
    Ok(Quest::single_level(number.puzzle().field()?, allowed_attacks(cx)))
}

/// Returns the registered attacks that are built in. The pars would be wrong with any others.
pub fn allowed_attacks(cx: &Context<'_>) -> Vec<Attack> {
    let mut attacks = attack::registered(cx);
    attacks.retain(|attack| BUILT_IN_LETTERS.contains(&attack.letter()));
    attacks
}

fn has_all_attacks(quest: &Quest) -> bool {
    BUILT_IN_LETTERS.iter().all(|&letter| quest.attack(letter).is_some())
}

#[derive(Serialize, Deserialize)]
pub struct PuzzleState {
    #[serde(rename = "puzzle")]
    pub current: PuzzleNumber,
    /// Whether the list of puzzles is shown instead of the board.
    pub is_choosing: bool,
    /// Whether the puzzle was already cleared when it was opened, and has not changed since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shows_solution: bool,
    /// The attempts at the other puzzles, sorted by number.
    #[serde(rename = "left", default, skip_serializing_if = "Vec::is_empty")]
    attempts: Vec<(PuzzleNumber, Attempt)>,
    /// The puzzle that the player has moved the list's cursor to.
    #[serde(skip)]
    pub cursor: Option<PuzzleNumber>,
    #[serde(skip)]
    pub best_scores: PersonalBests,
    /// The collection's pars and the player's best scores apply only with all four attacks.
    #[serde(skip)]
    pub has_all_attacks: bool,
}

impl PuzzleState {
    /// Creates the state. `quest` must be the board of the puzzle `current`.
    pub fn new(current: PuzzleNumber, is_choosing: bool, quest: &Quest) -> Self {
        Self {
            current,
            is_choosing,
            shows_solution: false,
            attempts: Vec::new(),
            cursor: None,
            best_scores: PersonalBests::default(),
            has_all_attacks: has_all_attacks(quest),
        }
    }

    /// Emits the events that introduce the current puzzle.
    pub fn announce(&self, quest: &Quest, bus: &mut Bus) {
        let (puzzle, &Puzzle { name, idea, .. }) = (self.current, self.current.puzzle());
        let solver_par = || Some(quest.par(quest.field.board.size())?.cost);
        bus.emit(|| Opened { puzzle, name, idea, par: self.par(puzzle).or_else(solver_par) });
        quest.announce_level(bus);
    }

    /// Stores `attempt` for the current puzzle, makes `number` the current one, and returns the
    /// attempt that was stored for it.
    pub fn switch_to(&mut self, number: PuzzleNumber, attempt: Attempt) -> Attempt {
        if !attempt.is_empty() {
            self.attempts.push((self.current, attempt));
        }
        self.attempts.sort_by_key(|&(puzzle, _)| puzzle);
        self.current = number;
        let index = self.attempts.iter().position(|&(puzzle, _)| puzzle == number);
        index.map(|index| self.attempts.remove(index).1).unwrap_or_default()
    }

    /// Returns the collection's par for a puzzle, if it applies to this game.
    pub fn par(&self, number: PuzzleNumber) -> Option<Coins> {
        self.has_all_attacks.then(|| number.puzzle().par)
    }

    /// Returns the player's best score for a puzzle, if it applies to this game.
    pub fn best(&self, number: PuzzleNumber) -> Option<BestScore> {
        BestScore::read(number, &self.best_scores).filter(|_| self.has_all_attacks)
    }

    /// Returns the number of puzzles that the player has cleared at par, without help.
    pub fn at_par(&self) -> usize {
        let is_at_par = |&number: &PuzzleNumber| {
            self.best(number).is_some_and(|best| best.meets(number.puzzle().par))
        };
        PuzzleNumber::all().filter(is_at_par).count()
    }

    /// Records the score for the current puzzle, and emits how it compares with the best so far.
    pub fn finish(&mut self, score: BestScore, bus: &mut Bus) {
        let (puzzle, old_best) = (self.current, self.best(self.current));
        let not_recorded = if self.has_all_attacks {
            score.record(puzzle, &mut self.best_scores);
            self.best_scores.is_temporary.then_some("the moves came from a script or a link")
        } else {
            Some("some attacks are disabled in this game")
        };
        let best = self.best(puzzle);
        let is_new = best != old_best;
        bus.because(|| match (not_recorded, old_best) {
            (Some(reason), _) => format!("The puzzle was cleared for {score}, but {reason}."),
            (_, Some(old)) => {
                format!("You cleared it for {score}, and your best before was {old}.")
            }
            (_, None) => format!("You cleared it for {score}, and had not cleared it before."),
        });
        bus.emit(|| Solved { puzzle, best: best.unwrap_or(score), is_new, not_recorded });
    }

    /// Validates the state after a load, and checks that `quest` is the current puzzle.
    pub fn resume(&mut self, quest: &Quest) -> Result<(), Problem> {
        self.has_all_attacks = has_all_attacks(quest);
        self.shows_solution &= quest.is_won();
        for (_, attempt) in &self.attempts {
            attempt.parse(&quest.attacks).map_err(|problem| problem.at("shelf.left"))?;
        }
        match &quest.levels {
            Levels::Given(field) if **field == self.current.puzzle().field()? => Ok(()),
            _ => Err(Problem::new(format!("is not puzzle {}", self.current)).at("quest.levels")),
        }
    }
}

/// The progress in a puzzle that the player has left, stored so that it can be continued later.
#[derive(Default, Serialize, Deserialize)]
pub struct Attempt {
    #[serde(rename = "marks")]
    pub help_used: HelpUsed,
    /// The commands that are in effect, as they would be typed.
    pub commands: Vec<String>,
    /// The commands that `redo` would play, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<String>,
}

impl Attempt {
    fn is_empty(&self) -> bool {
        !self.help_used.used_solver() && self.commands.is_empty() && self.undone.is_empty()
    }

    /// Parses `commands` and then `undone`. Each is a separate line, because a blocked group would
    /// skip the rest of a longer line.
    pub fn parse(&self, attacks: &[Attack]) -> Result<Vec<ParsedLine>, Problem> {
        let all = self.commands.iter().chain(&self.undone);
        all.map(|command| parser::parse(command, attacks)).collect()
    }
}

/// A line that switches between the puzzles.
#[derive(Clone, Copy)]
pub enum Navigation {
    /// Shows the list, optionally with the cursor on this puzzle.
    List(Option<PuzzleNumber>),
    Open(PuzzleNumber),
}

impl Navigation {
    pub const KEYWORDS: [&str; 3] = ["puzzles", "puzzle", "next"];

    /// Parses a line in lower case. Returns `None` if it is not about switching puzzles.
    pub fn parse(line: &str, puzzles: Option<&PuzzleState>) -> Result<Option<Self>, Problem> {
        let (word, rest) = text::first_word(line);
        let Some(puzzles) = puzzles else {
            if word.starts_with("puzzle") {
                let cause = "the puzzles are a separate game: choose them in the main menu";
                return Err(Problem::new(cause));
            }
            return Ok(None);
        };
        Ok(Some(match (word, rest) {
            ("puzzles" | "puzzle", "") => Self::List(None),
            ("puzzles", number) => Self::List(Some(number.parse()?)),
            ("puzzle", number) => Self::Open(number.parse()?),
            (number, "") if puzzles.is_choosing && number.starts_with(char::is_numeric) => {
                Self::Open(number.parse()?)
            }
            ("next", "") if !puzzles.is_choosing => {
                puzzles.current.offset(1).map_or(Self::List(None), Self::Open)
            }
            _ => return Ok(None),
        }))
    }
}

#[derive(Serialize)]
struct Opened {
    puzzle: PuzzleNumber,
    name: &'static str,
    idea: &'static str,
    /// `None` if no solution was found with the attacks that this game has.
    par: Option<Coins>,
}

impl Event for Opened {
    const TOPIC: Topic = Topic::new("knight::puzzle", Level::Info);

    fn tint(&self) -> Tint {
        Tint::Strong
    }

    /// The full screen already shows this information above the board.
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
struct Solved {
    puzzle: PuzzleNumber,
    best: BestScore,
    is_new: bool,
    /// If the score is not added to the player's best scores, this is the reason.
    #[serde(skip)]
    not_recorded: Option<&'static str>,
}

impl_event!(Solved, "knight::puzzle_solved", Info);

impl Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, best, is_new, not_recorded } = self;
        if let Some(reason) = not_recorded {
            return write!(f, "This score is not recorded, because {reason}.");
        }
        let change = if *is_new { "now" } else { "still" };
        write!(f, "Your best for puzzle {puzzle} is {change} {best}.")
    }
}
