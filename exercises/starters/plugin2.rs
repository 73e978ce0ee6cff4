//! plugin2: a pitchfork for the knight
//!
//! Add an attack to the real game, without editing the game. It is called
//! "pitchfork", its letter is P, and it costs 75. It strikes the two cells
//! diagonally ahead of the knight, but not the cell between them.
//!
//! `Attack::new(name, letter, Coins::new(price))` creates an attack, and each call
//! of `.strikes(ahead, right)` adds a cell to it. When yours passes, try changing
//! its letter to F, which is already in use, and read the error.
//!
//! Play it: cargo learn play plugin2 knight --size 6x8 --difficulty hard
//! 'help' draws the attack's cells, and 'solve' can already use it.

use tiltyard::knight::{Attack, Coins};
use tiltyard::{Plugin, Registrar};

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        // Add the pitchfork here.
    }
}
