//! Extends and reorders the chain, and then treats a warrior in the real game.

use tiltyard_exercises::{CheckResult, Games, ensure_eq};

use super::answer::{Healer, Homework, hospital, pass_down};

/// A healer who treats every patient.
struct Quack;

impl Healer for Quack {
    fn name(&self) -> &'static str {
        "quack"
    }

    fn heal(&self, _: u64) -> Option<u64> {
        Some(7)
    }
}

pub fn check() -> CheckResult {
    let mut chain = hospital();
    let names: Vec<_> = chain.iter().map(|healer| healer.name()).collect();
    ensure_eq(
        names,
        ["priest", "surgeon", "cook"],
        "`hospital` should return the three healers, with these names and in this order.",
    )?;
    let cases = [0, 4, 5, 19, 20].map(|strength| pass_down(&chain, strength));
    let expected =
        [Some(("priest", 1)), Some(("surgeon", 8)), Some(("cook", 6)), Some(("cook", 20)), None];
    ensure_eq(
        cases,
        expected,
        "`pass_down` should return the name and the result of the first healer that returns `Some`. The strengths were 0, 4, 5, 19 and 20.",
    )?;

    chain.push(Box::new(Quack));
    ensure_eq(
        pass_down(&chain, 50),
        Some(("quack", 7)),
        "A healer was added at the end of the chain. It should get a patient of strength 50, whom no other healer treats.",
    )?;
    chain.swap(0, 2);
    ensure_eq(
        pass_down(&chain, 3),
        Some(("cook", 4)),
        "With the cook first in the chain, he should treat a patient of strength 3. Only the order of the chain may decide who goes first, so the cook must accept every strength below 20.",
    )?;
    ensure_eq(
        pass_down(&chain[1..], 0),
        Some(("surgeon", 0)),
        "With the surgeon before the priest, the surgeon should treat a patient of strength 0. A handler must not depend on what the other handlers accept.",
    )?;

    let played =
        Games::with(Homework)?.play(&["warriors", "Warrior Ada 0", "Treat Ada Treat Ada"])?;
    ensure_eq(
        played.lines("warriors::treated"),
        ["The priest brings him to 1", "The surgeon brings him to 2"],
        "`Treat Ada` in the real game should use your chain.",
    )
}
