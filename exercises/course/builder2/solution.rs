//! A solution to builder2.

use tiltyard::knight::{Attack, Coins};
use tiltyard::{Given, Missing, Plugin, Registrar};

/// Each type parameter is `Missing` or `Given`. `HasCell` only records that `cell` was called.
pub struct Forge<Letter, Price, HasCell> {
    name: &'static str,
    letter: Letter,
    price: Price,
    cells: Vec<(i8, i8)>,
    has_cell: HasCell,
}

impl Forge<Missing, Missing, Missing> {
    pub fn new(name: &'static str) -> Self {
        Self { name, letter: Missing, price: Missing, cells: Vec::new(), has_cell: Missing }
    }
}

impl<Letter, Price, HasCell> Forge<Letter, Price, HasCell> {
    pub fn letter(self, letter: char) -> Forge<Given<char>, Price, HasCell> {
        let Self { name, price, cells, has_cell, .. } = self;
        Forge { name, letter: Given::new(letter), price, cells, has_cell }
    }

    pub fn price(self, price: u32) -> Forge<Letter, Given<Coins>, HasCell> {
        let Self { name, letter, cells, has_cell, .. } = self;
        Forge { name, letter, price: Given::new(Coins::new(price)), cells, has_cell }
    }

    pub fn cell(self, ahead: i8, right: i8) -> Forge<Letter, Price, Given<()>> {
        let Self { name, letter, price, mut cells, .. } = self;
        cells.push((ahead, right));
        Forge { name, letter, price, cells, has_cell: Given::new(()) }
    }
}

impl Forge<Given<char>, Given<Coins>, Given<()>> {
    pub fn build(self) -> Attack {
        let mut attack = Attack::new(self.name, self.letter.into_inner(), self.price.into_inner());
        for (ahead, right) in self.cells {
            attack = attack.strikes(ahead, right);
        }
        attack
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(Forge::new("lance").letter('N').price(65).cell(2, 0).cell(3, 0).build());
    }
}
