//! The built-in puzzles, their numbers, and the player's best score for each.

use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use tiltyard_patterns::{PersonalBests, Problem, number_in, within};

use crate::knight::board::coins::Coins;
use crate::knight::board::{self, Field};

pub struct Puzzle {
    pub name: &'static str,
    /// A tip that is shown with the puzzle.
    pub idea: &'static str,
    pub par: Coins,
    /// The rows as in a board file, but separated by spaces.
    rows: &'static str,
}

impl Puzzle {
    pub fn field(&self) -> Result<Field, Problem> {
        board::file::parse(self.name, &self.rows.replace(' ', "\n"))
    }
}

/// A valid position in [`PUZZLES`], counting from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct PuzzleNumber(usize);

impl PuzzleNumber {
    pub const FIRST: Self = Self(1);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=PUZZLES.len()).map(Self)
    }

    pub fn puzzle(self) -> &'static Puzzle {
        &PUZZLES[self.0 - 1]
    }

    /// Adds `delta` to the number. Returns `None` if there is no such puzzle.
    pub fn offset(self, delta: isize) -> Option<Self> {
        Self::try_from(self.0.checked_add_signed(delta)?).ok()
    }
}

impl FromStr for PuzzleNumber {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        number_in(word, 1..=PUZZLES.len()).map(Self)
    }
}

impl TryFrom<usize> for PuzzleNumber {
    type Error = Problem;

    fn try_from(number: usize) -> Result<Self, Problem> {
        within(number, 1..=PUZZLES.len()).map(Self)
    }
}

/// The lowest cost at which the player has cleared a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Serialize)]
#[display("{cost}{}", if *helped { " with help" } else { "" })]
pub struct BestScore {
    pub cost: Coins,
    /// Whether the player used `hint` or `solve`.
    pub helped: bool,
}

impl BestScore {
    /// Returns the lower of the scores with and without help. In a tie, the one without help wins.
    pub fn read(number: PuzzleNumber, best_scores: &PersonalBests) -> Option<Self> {
        let scores = [false, true].into_iter().filter_map(|helped| {
            let cost = best_scores.get(&Self::key(number, helped))?.try_into().ok()?;
            Some(Self { cost: Coins::new(cost), helped })
        });
        scores.min_by_key(|score| score.cost)
    }

    pub fn record(self, number: PuzzleNumber, best_scores: &mut PersonalBests) {
        best_scores.record(&Self::key(number, self.helped), self.cost.get().into());
    }

    /// Returns `true` if the score is at most `par`, without help.
    pub fn meets(self, par: Coins) -> bool {
        !self.helped && self.cost <= par
    }

    fn key(number: PuzzleNumber, helped: bool) -> String {
        format!("knight::puzzle_{number}{}", if helped { "_helped" } else { "" })
    }
}

const fn puzzle(name: &'static str, par: u32, rows: &'static str, idea: &'static str) -> Puzzle {
    Puzzle { name, idea, par: Coins::new(par), rows }
}

/// Saves and best scores identify a puzzle by its number, so add new puzzles at the end.
#[rustfmt::skip]
pub const PUZZLES: [Puzzle; 28] = [
    puzzle("First punch", 55, "..... ..1.. ..... ..$..",
        "Walk up to him, and punch: U1 F."),
    puzzle("The door", 55, ".#..... $#...1. .#.....",
        "Walk off one edge to come back at the opposite one."),
    puzzle("Over the wall", 65, "..###.. $.#1#.. ..###..",
        "The bow strikes the second cell, whatever lies between."),
    puzzle("Many at a blow", 155, "..1.. ..1.. ..... ..$.. .111.",
        "The axe hits two in a line, the slash three side by side."),
    puzzle("Into line", 140, "..11. ....2 ....$",
        "A survivor is pushed. Put him beside his friends."),
    puzzle("Follow through", 175, "....... ....... $...... ....2.1 .....11",
        "Step after the man whom you have pushed."),
    puzzle("The stand-in", 170, "1...$ 12... 1.... .....",
        "If a chop kills the far enemy, the near one takes his cell."),
    puzzle("The back door", 160, "$...... ......1 .....12 .......",
        "Two steps over the edges put you behind them."),
    puzzle("A long shove", 155, "..... $.... ..#.. ..2#. ...1.",
        "An arrow pushes too."),
    puzzle("The far side", 185, "..$11. ....2. ...1..",
        "They are next to you, but attack from another side."),
    puzzle("The anvil", 195, "...$.. ...2.. ...... ...1.. ...2#.",
        "An enemy with a wall behind him is not pushed."),
    puzzle("Sheepdog", 205, ".2..1 $..2. .....",
        "Two cheap attacks can group them for an expensive one."),
    puzzle("Snowplough", 255, "...... ...... ..$.2. ...111 ...2.1",
        "Attack in one direction, so each push sets up the next."),
    puzzle("Mind the gap", 215, "....... .$#3.2. .......",
        "Only neighbours share a chop, so close the gap first."),
    puzzle("Musical chairs", 225, "..21$ ....3 .....",
        "Leave your cell, and push him into it."),
    puzzle("Pincer", 250, ".2.... ..1... ..22$.",
        "Push from one side, and finish from the other."),
    puzzle("Concertina", 235, "......$ 1.2.3.. ....... .......",
        "Squeeze a loose row together from its end."),
    puzzle("Opening shot", 240, "$#2.. ...11 ...2.",
        "One arrow can line up three enemies for a slash."),
    puzzle("Make room", 325, "..... .11.. 333.$",
        "The weak enemies are where you need to stand."),
    puzzle("The rim", 295, "..$..2. ......2 ......2 .....2. .......",
        "Nobody is pushed off the board, so line them up on its edge."),
    puzzle("Single file", 295, "..2.... ....... ..3#.$. ...2... .......",
        "One punch lines them up for the axe."),
    puzzle("Over his head", 335, "$...... .....1. .....33 ......2 .......",
        "The bow moves the second enemy, but not the first."),
    puzzle("The alcove", 325, "..2.. 22.3. #.#$.",
        "The cell between the walls is worth the walk."),
    puzzle("Drover", 365, "...1. ..3.1 $..3. ....2",
        "Push the strong enemies toward the weak ones."),
    puzzle("Woodcutter", 395, ".22#2 ...31 ...#$",
        "Use only the axe, and hit two enemies with every chop."),
    puzzle("The keep", 530, "3#2$... 32#.... 3.2#...",
        "Walls do not stop attacks, and the edge is the only way in."),
    puzzle("Patience", 505, "321.. ..3.. 2.... $3...",
        "Begin with the cheapest attack."),
    puzzle("Tour de force", 525, "$.... ....# ....3 ..33. 12.3.",
        "Every attack, the push and the edge: par needs them all."),
];
