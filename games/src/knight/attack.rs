//! Attacks: each declares its letter, price, cells and push, and the rules do the rest.

use std::cmp::Reverse;

use tiltyard_patterns::{Claim, Direction, Extension, Registrar};

use super::coins::Coins;

/// No board is large enough for an attack to reach further.
const LONGEST_REACH: u8 = 14;

/// The extension point for attacks. Help, previews, undo and the solver serve every one.
#[derive(Debug, Clone)]
pub struct Attack {
    name: &'static str,
    letter: char,
    cost: Coins,
    /// Cells ahead and to the right of the knight, the farthest ahead first.
    cells: Vec<(i8, i8)>,
    push: u8,
    about: String,
}

impl Attack {
    /// An attack that is typed as `letter`. It needs a cell to strike, and pushes 1 cell.
    pub fn new(name: &'static str, letter: char, cost: Coins) -> Self {
        let letter = letter.to_ascii_uppercase();
        Self {
            name,
            letter,
            cost,
            cells: Vec::new(),
            push: 1,
            about: format!("{letter}, costs {cost}"),
        }
    }

    /// Adds the cell that far `ahead` of the knight and to his `right`. Both may be negative.
    #[must_use]
    pub fn strikes(mut self, ahead: i8, right: i8) -> Self {
        self.cells.push((ahead, right));
        self.cells.sort_by_key(|&(ahead, right)| (Reverse(ahead), right));
        self.cells.dedup();
        self
    }

    /// Sets how many cells a struck survivor is pushed, as far as the way is free.
    #[must_use]
    pub fn pushes(mut self, cells: u8) -> Self {
        self.push = cells;
        self
    }

    pub(super) fn letter(&self) -> char {
        self.letter
    }

    pub(super) fn cost(&self) -> Coins {
        self.cost
    }

    /// What a blow costs that struck that many `enemies`. A miss is free.
    pub(super) fn price(&self, enemies: usize) -> Coins {
        if enemies == 0 { Coins::default() } else { self.cost }
    }

    pub(super) fn push(&self) -> u8 {
        self.push
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// The rows and columns from the knight to each struck cell, the farthest ahead first.
    #[inline]
    pub(super) fn offsets(&self, facing: Direction) -> impl Iterator<Item = (i16, i16)> + Clone {
        let (rows, columns) = facing.delta();
        self.cells.iter().map(move |&(ahead, right)| {
            let (ahead, right) = (i16::from(ahead), i16::from(right));
            (ahead * rows + right * columns, ahead * columns - right * rows)
        })
    }
}

impl Extension for Attack {
    const POINT: &'static str = "attack";
    const GAME: Option<&'static str> = Some(super::GAME);

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        &self.about
    }

    fn claims(&self) -> Vec<Claim> {
        let is_too_far = |&(ahead, right): &(i8, i8)| {
            ahead.unsigned_abs().max(right.unsigned_abs()) > LONGEST_REACH
        };
        let fault = if !self.letter.is_ascii_uppercase() {
            "needs a letter from A to Z"
        } else if self.cells.is_empty() {
            "strikes no cell"
        } else if self.cells.contains(&(0, 0)) || self.cells.iter().any(is_too_far) {
            "may strike only cells from 1 to 14 away"
        } else {
            return vec![claim_letter(self.letter)];
        };
        vec![Claim::faulty(Self::POINT, self.name, fault)]
    }
}

pub(super) fn claim_letter(letter: char) -> Claim {
    Claim::name("letter", &letter.to_string()).within(Attack::GAME)
}

/// The letters of the knight's own attacks. The puzzles' pars hold for these alone.
pub(super) const OWN_ATTACKS: [char; 4] = ['F', 'A', 'S', 'B'];

// ANCHOR: register
pub(super) fn register(registrar: &mut Registrar) {
    let attack = |name, letter, cost| Attack::new(name, letter, Coins::new(cost));
    registrar
        .add(attack("punch", 'F', 50).strikes(1, 0))
        .add(attack("axe-chop", 'A', 70).strikes(1, 0).strikes(2, 0))
        .add(attack("slash", 'S', 80).strikes(1, -1).strikes(1, 0).strikes(1, 1))
        .add(attack("bow", 'B', 60).strikes(2, 0));
}
// ANCHOR_END: register
