//! Checks flat and nested groups, including a leaf type that the student has not seen.

use tiltyard_exercises::{CheckResult, ensure_eq};

use super::answer::{Move, Punch, Step, group};

struct Arrow;

impl Move for Arrow {
    fn cost(&self) -> u32 {
        60
    }

    fn spelled(&self) -> String {
        "B".into()
    }
}

pub fn check() -> CheckResult {
    let flat = group(2, vec![Box::new(Step), Box::new(Punch)]);
    ensure_eq(
        flat.spelled(),
        "2(R F)",
        "A group's `spelled` should return its count, and then its parts in parentheses.",
    )?;
    ensure_eq(flat.cost(), 110, "The cost of 2(R F) should be twice the total cost of its parts.")?;

    let arrows = group(3, vec![Box::new(Arrow)]);
    ensure_eq(
        arrows.cost(),
        180,
        "This group repeats a new kind of move, which costs 60, three times. A group must call `cost` on each part, without testing what kind of part it is.",
    )?;

    let nested = group(2, vec![arrows, group(1, vec![flat]), group(4, Vec::new())]);
    ensure_eq(
        nested.spelled(),
        "2(3(B) 1(2(R F)) 4())",
        "A group should call `spelled` on a nested group, just as on any other part.",
    )?;
    ensure_eq(
        nested.cost(),
        580,
        "The cost of 2(3(B) 1(2(R F)) 4()) should include the parts at every level of nesting.",
    )
}
