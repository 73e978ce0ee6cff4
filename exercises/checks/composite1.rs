//! Nests groups, and puts in a leaf that they have never heard of.

use tiltyard_exercises::{Check, same};

use crate::composite1::{Move, Punch, Step, group};

struct Arrow;

impl Move for Arrow {
    fn cost(&self) -> u32 {
        60
    }

    fn spelled(&self) -> String {
        "B".into()
    }
}

pub fn check() -> Check {
    let flat = group(2, vec![Box::new(Step), Box::new(Punch)]);
    same(flat.spelled(), "2(R F)", "A group is spelled as its count and its parts.")?;
    same(flat.cost(), 110, "2(R F) should cost twice what its parts do.")?;

    let strange = group(3, vec![Box::new(Arrow)]);
    same(
        strange.cost(),
        180,
        "A new kind of leaf costs 60. A group must ask each part, and not look at what it is.",
    )?;

    let nested = group(2, vec![strange, group(1, vec![flat]), group(4, Vec::new())]);
    same(
        nested.spelled(),
        "2(3(B) 1(2(R F)) 4())",
        "A group should treat a group as it does any part.",
    )?;
    same(nested.cost(), 580, "The cost of 2(3(B) 1(2(R F)) 4()) should add up through every level.")
}
