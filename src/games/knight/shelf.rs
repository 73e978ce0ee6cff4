//! The shelf: which puzzle is being played, and the list from which another is chosen.

use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::coins::Coins;
use super::collection::PUZZLES;
use super::puzzle::{Best, Number, Solved};
use super::quest::{Levels, Quest};
use crate::{Bests, Bus, Direction, Key, Press, Problem, Scene, Table, Tint, text};

/// The main menu's name for the puzzles.
pub(super) const OFFER: &str = "puzzles";

/// It opens the list, and closes it. A puzzle has no attacks of plugins, so this letter is free.
pub(super) const PUZZLES_KEY: char = 'p';

const AT_PAR: &str = "*";

/// The list has two columns of this many, so that it fits a small screen.
const ROWS: usize = PUZZLES.len().div_ceil(2);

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

    /// Unless the player has moved the mark, it is on the first from here that is not yet cleared.
    fn mark(&self) -> Number {
        let onward = Number::all().skip_while(|&number| number != self.puzzle);
        let mut open = onward.filter(|number| number.best(&self.bests).is_none());
        self.marked.or_else(|| open.next()).unwrap_or(self.puzzle)
    }

    pub fn list(&self) -> Scene {
        let (numbers, mark): (Vec<_>, _) = (Number::all().collect(), self.mark());
        let cells = |&number: &Number| {
            let (puzzle, best) = (number.puzzle(), number.best(&self.bests));
            [
                format!("{} {number:>2}", if number == mark { '►' } else { ' ' }),
                puzzle.name.into(),
                puzzle.par.to_string(),
                best.map(|best| best.cost.to_string()).unwrap_or_default(),
                sign(best, puzzle.par).into(),
            ]
        };
        let mut table = Table::new(["", "puzzle", "par", "best", ""].repeat(2));
        for row in 0..ROWS {
            table.row(Tint::Plain, numbers[row..].iter().step_by(ROWS).flat_map(cells));
        }
        self.heading()
            .table(table)
            .tinted_line("* at par   ? with a hint or 'solve'", Tint::Faint)
            .line(format_args!("► {}", mark.puzzle().idea))
    }

    /// The same for a display with a pointer.
    pub fn choices(&self) -> Scene {
        Number::all().fold(self.heading(), |scene, number| {
            let (puzzle, best) = (number.puzzle(), number.best(&self.bests));
            let (score, tint) = match (best, sign(best, puzzle.par)) {
                (_, AT_PAR) => (", and you have met it".into(), Tint::Good),
                (Some(best), _) => (format!(", your best {best}"), Tint::Plain),
                (None, _) => (String::new(), Tint::Plain),
            };
            scene.choice(
                format_args!("{number}. {}", puzzle.name),
                if number == self.mark() { Tint::Marked } else { tint },
                &format!("{}\nPar {}{score}", puzzle.idea, puzzle.par),
                &format!("puzzle {number}"),
            )
        })
    }

    fn heading(&self) -> Scene {
        let is_mastered =
            |number: &Number| sign(number.best(&self.bests), number.puzzle().par) == AT_PAR;
        let (mastered, all) = (Number::all().filter(is_mastered).count(), PUZZLES.len());
        let heading = format!("The knight's puzzles: {mastered} of {all} at par");
        Scene::new().tinted_line(heading, Tint::Strong)
    }

    pub fn keys(&self) -> Vec<Key> {
        let mark = self.mark();
        let arrows = Direction::ALL.map(|way| {
            let (down, right) = way.delta();
            let to = mark.moved(isize::from(down) + isize::from(right) * ROWS.cast_signed());
            Key::new(Press::Arrow(way), "choose", format!("puzzles {}", to.unwrap_or(mark)))
        });
        // A second digit joins the first, if there is such a puzzle.
        let digits = ('0'..='9').map(|digit| {
            let joined = self.marked.and_then(|first| format!("{first}{digit}").parse().ok());
            let to = joined.or_else(|| digit.to_string().parse().ok()).unwrap_or(mark);
            Key::new(Press::Char(digit), "by number", format!("puzzles {to}"))
        });
        let back = format!("puzzle {}", self.puzzle);
        let ways_out = [
            Key::new(Press::Enter, "play", format!("puzzle {mark}")),
            Key::new(Press::Char(PUZZLES_KEY), format!("back to {}", self.puzzle), back),
        ];
        arrows.into_iter().chain(digits).chain(ways_out).collect()
    }
}

fn sign(best: Option<Best>, par: Coins) -> &'static str {
    match best {
        Some(Best { helped: true, .. }) => "?",
        Some(Best { cost, .. }) if cost <= par => AT_PAR,
        _ => "",
    }
}
