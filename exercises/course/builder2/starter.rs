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
