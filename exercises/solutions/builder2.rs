//! A solution of builder2.

use tiltyard::knight::{Attack, Coins};
use tiltyard::{Given, Missing, Plugin, Registrar};

/// `Struck` holds nothing. It only says whether there is a cell yet.
pub struct Forge<Letter, Price, Struck> {
    name: &'static str,
    letter: Letter,
    price: Price,
    cells: Vec<(i8, i8)>,
    struck: Struck,
}

impl Forge<Missing, Missing, Missing> {
    pub fn new(name: &'static str) -> Self {
        Self { name, letter: Missing, price: Missing, cells: Vec::new(), struck: Missing }
    }
}

impl<Letter, Price, Struck> Forge<Letter, Price, Struck> {
    pub fn letter(self, letter: char) -> Forge<Given<char>, Price, Struck> {
        let Self { name, price, cells, struck, .. } = self;
        Forge { name, letter: Given::new(letter), price, cells, struck }
    }

    pub fn price(self, price: u32) -> Forge<Letter, Given<Coins>, Struck> {
        let Self { name, letter, cells, struck, .. } = self;
        Forge { name, letter, price: Given::new(Coins::new(price)), cells, struck }
    }

    pub fn cell(self, ahead: i8, right: i8) -> Forge<Letter, Price, Given<()>> {
        let Self { name, letter, price, mut cells, .. } = self;
        cells.push((ahead, right));
        Forge { name, letter, price, cells, struck: Given::new(()) }
    }
}

impl Forge<Given<char>, Given<Coins>, Given<()>> {
    pub fn build(self) -> Attack {
        let attack = Attack::new(self.name, self.letter.into_inner(), self.price.into_inner());
        self.cells.into_iter().fold(attack, |attack, (ahead, right)| attack.strikes(ahead, right))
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
