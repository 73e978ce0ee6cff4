//! builder2: a builder for the knight's attacks
//!
//! An `Attack` that strikes no cell is rejected only when the program starts.
//! Write a builder, `Forge`, that makes this mistake a compile error. For example:
//!
//!     Forge::new("lance").letter('N').price(65).cell(2, 0).cell(3, 0).build()
//!
//! - `letter`, `price` and at least one `cell` are required, in any order. Calling
//!   `build` without them must not compile. `cell` can be called many times.
//! - `build` returns a real `Attack`. Create it with `Attack::new(name, letter,
//!   Coins::new(price))`, and call `.strikes(ahead, right)` for each cell.
//!
//! Then add the lance shown above to the game, in `register`.
//!
//! Play it: cargo learn play builder2 knight --size 6x8 --difficulty hard

use tiltyard::knight::{Attack, Coins};
use tiltyard::{Given, Missing, Plugin, Registrar};

pub struct Forge;

impl Forge {
    pub fn new(name: &'static str) -> Self {
        todo!("create a builder that has only the name")
    }

    pub fn letter(self, letter: char) -> Self {
        todo!("store the letter")
    }

    pub fn price(self, price: u32) -> Self {
        todo!("store the price")
    }

    pub fn cell(self, ahead: i8, right: i8) -> Self {
        todo!("add the cell")
    }

    pub fn build(self) -> Attack {
        todo!("create the attack")
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        // Build the lance, and pass it to `registrar.add`.
    }
}
