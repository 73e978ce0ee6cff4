//! The definition of an attack, and the four built-in attacks.

use std::cmp::Reverse;

use tiltyard_patterns::{Claim, Context, Direction, Extension, Registrar};

use super::coins::Coins;

/// The greatest distance between two cells in a row of the largest board.
const MAX_REACH: u8 = 14;

/// An attack that the knight can make: its letter, its cost, the cells that it strikes, and how far
/// it pushes.
///
/// Help, previews, undo and the solver work for every registered attack, with no further code.
#[derive(Debug, Clone)]
#[must_use]
pub struct Attack {
    name: &'static str,
    letter: char,
    cost: Coins,
    /// Offsets from the knight as `(ahead, right)`, farthest ahead first.
    cells: Vec<(i8, i8)>,
    push_distance: u8,
    about: String,
}

impl Attack {
    /// Creates an attack that the player types as `letter`. By default it pushes enemies 1 cell.
    ///
    /// Add at least one cell with [`strikes`](Self::strikes), or start-up fails.
    pub fn new(name: &'static str, letter: char, cost: Coins) -> Self {
        let letter = letter.to_ascii_uppercase();
        let about = format!("{letter}, costs {cost}");
        Self { name, letter, cost, cells: Vec::new(), push_distance: 1, about }
    }

    /// Adds a cell to strike, given by its distance `ahead` of the knight and to his `right`.
    /// Negative numbers mean behind him and to his left.
    pub fn strikes(mut self, ahead: i8, right: i8) -> Self {
        self.cells.push((ahead, right));
        self.cells.sort_by_key(|&(ahead, right)| (Reverse(ahead), right));
        self.cells.dedup();
        self
    }

    /// Sets how many cells a surviving enemy is pushed. He stops early if a cell is not free.
    pub fn pushes(mut self, cells: u8) -> Self {
        self.push_distance = cells;
        self
    }

    pub(crate) fn letter(&self) -> char {
        self.letter
    }

    pub(crate) fn cost(&self) -> Coins {
        self.cost
    }

    pub(crate) fn push_distance(&self) -> u8 {
        self.push_distance
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Returns the `(rows, columns)` from the knight to each struck cell, farthest ahead first.
    pub(crate) fn offsets(&self, facing: Direction) -> impl Iterator<Item = (i16, i16)> {
        let (rows, columns) = facing.delta();
        self.cells.iter().map(move |&(ahead, right)| {
            let (ahead, right) = (i16::from(ahead), i16::from(right));
            (ahead * rows + right * columns, ahead * columns - right * rows)
        })
    }
}

impl Extension for Attack {
    const POINT: &'static str = "attack";
    const GAME: Option<&'static str> = Some(crate::knight::GAME);

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        &self.about
    }

    fn claims(&self) -> Vec<Claim> {
        let is_too_far =
            |&(ahead, right): &(i8, i8)| ahead.unsigned_abs().max(right.unsigned_abs()) > MAX_REACH;
        let fault = if !self.letter.is_ascii_uppercase() {
            "needs a letter from A to Z"
        } else if self.cells.is_empty() {
            "strikes no cell"
        } else if self.cells.contains(&(0, 0)) || self.cells.iter().any(is_too_far) {
            "may strike only cells from 1 to 14 away"
        } else {
            return vec![claim_letter(self.letter)];
        };
        vec![Claim::invalid(Self::POINT, self.name, fault)]
    }
}

pub fn claim_letter(letter: char) -> Claim {
    Claim::name("letter", &letter.to_string()).within(Attack::GAME)
}

pub fn with_letter(attacks: &[Attack], letter: char) -> Option<&Attack> {
    attacks.iter().find(|attack| attack.letter() == letter)
}

/// Returns the attacks that are registered for this game, cheapest first.
pub fn registered(cx: &Context<'_>) -> Vec<Attack> {
    let mut attacks: Vec<_> = cx.catalogue::<Attack>().iter().cloned().collect();
    attacks.sort_by_key(Attack::cost);
    attacks
}

pub const BUILT_IN_LETTERS: [char; 4] = ['F', 'A', 'S', 'B'];

// ANCHOR: register
pub fn register(registrar: &mut Registrar) {
    let attack = |name, letter, cost| Attack::new(name, letter, Coins::new(cost));
    registrar
        .add(attack("punch", 'F', 50).strikes(1, 0))
        .add(attack("axe-chop", 'A', 70).strikes(1, 0).strikes(2, 0))
        .add(attack("slash", 'S', 80).strikes(1, -1).strikes(1, 0).strikes(1, 1))
        .add(attack("bow", 'B', 60).strikes(2, 0));
}
// ANCHOR_END: register
