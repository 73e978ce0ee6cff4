//! Rearranges the chain, and then treats a warrior in the real game.

use tiltyard_exercises::{Check, play, same, sandbox};

use crate::chain2::{Healer, Homework, hospital, pass_down};

struct Quack;

impl Healer for Quack {
    fn name(&self) -> &'static str {
        "quack"
    }

    fn heal(&self, _: u64) -> Option<u64> {
        Some(7)
    }
}

pub fn check() -> Check {
    let mut chain = hospital();
    let names: Vec<_> = chain.iter().map(|healer| healer.name()).collect();
    same(
        names,
        ["priest", "surgeon", "cook"],
        "The chain should have a link for each healer, in this order.",
    )?;
    let cases = [0, 4, 5, 19, 20].map(|strength| pass_down(&chain, strength));
    let expected =
        [Some(("priest", 1)), Some(("surgeon", 8)), Some(("cook", 6)), Some(("cook", 20)), None];
    same(
        cases,
        expected,
        "Patients of 0, 4, 5, 19 and 20 should each go to the first healer who takes them.",
    )?;

    chain.push(Box::new(Quack));
    same(
        pass_down(&chain, 50),
        Some(("quack", 7)),
        "A new link at the end should get what all others pass on.",
    )?;
    chain.swap(0, 2);
    same(
        pass_down(&chain, 3),
        Some(("cook", 4)),
        "With the cook first, he should take this patient. Only the chain's order may decide: no link leaves cases to another.",
    )?;
    same(
        pass_down(&chain[1..], 0),
        Some(("surgeon", 0)),
        "With the priest behind him, the surgeon should take the dead too. No link may know what another takes.",
    )?;

    let played =
        play(&sandbox(Homework)?, "warriors -", &["Warrior Ada 0", "Treat Ada Treat Ada"])?;
    same(
        played.text(),
        "The priest brings him to 1\nThe surgeon brings him to 2\n",
        "The game should use the chain.",
    )
}
