//! builder2: a forge for the knight's attacks
//!
//! An `Attack` that strikes no cell is found out only when the program starts.
//! Write a `Forge` with which that mistake does not compile:
//!
//!     Forge::new("lance").letter('N').price(65).cell(2, 0).cell(3, 0).build()
//!
//! `letter`, `price` and at least one `cell` are required, in any order. `cell` may
//! be called again and again. `build` gives a real `Attack`, by way of
//! `Attack::new(name, letter, Coins::new(price))` and `.strikes(ahead, right)`.
//!
//! Then add that lance to the game.
//!
//! Play it: cargo learn play builder2 knight --size 6x8 --difficulty hard

use tiltyard::knight::{Attack, Coins};
use tiltyard::{Given, Missing, Plugin, Registrar};

pub struct Forge;

impl Forge {
    pub fn new(name: &'static str) -> Self {
        todo!("start with only the name")
    }

    pub fn letter(self, letter: char) -> Self {
        todo!("keep the letter")
    }

    pub fn price(self, price: u32) -> Self {
        todo!("keep the price")
    }

    pub fn cell(self, ahead: i8, right: i8) -> Self {
        todo!("add the cell")
    }

    pub fn build(self) -> Attack {
        todo!("make the attack")
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        // Forge the lance, and add it.
    }
}
