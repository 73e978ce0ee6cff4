//! plugin2: a pitchfork for the knight
//!
//! Add an attack to the real game, without touching the game. The "pitchfork"
//! is typed as P and costs 75. It strikes the two cells diagonally ahead of the
//! knight, and not the one between them.
//!
//! `Attack::new(name, letter, Coins::new(price))` makes one, and each
//! `.strikes(ahead, right)` adds a cell. Then try the letter F, and read the error.
//!
//! Play it: cargo learn play plugin2 knight --size 6x8 --difficulty hard
//! 'help' draws its cells, and 'solve' already knows how to use it.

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
