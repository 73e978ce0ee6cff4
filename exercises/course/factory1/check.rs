//! Checks the hill with a type of room and a type of ant that the student has not seen.

use tiltyard_exercises::{CheckResult, ensure_different_types, ensure_eq};

use super::answer::{Ant, Hill, Room, usual_rooms};

struct Guard;

impl Ant for Guard {
    fn work(&self) -> String {
        "keeps the gate".into()
    }
}

/// A room that hatches a `Guard`, whichever caste it is registered for.
struct Barracks(&'static str);

impl Room for Barracks {
    fn caste(&self) -> &'static str {
        self.0
    }

    fn hatch(&self) -> Box<dyn Ant> {
        Box::new(Guard)
    }
}

pub fn check() -> CheckResult {
    let work = |hill: &Hill, caste| hill.hatch(caste).map_or("no ant".into(), |ant| ant.work());
    let mut rooms = usual_rooms();
    ensure_different_types(
        &rooms,
        "Two of the usual rooms have the same type. Write a `Room` type for each caste, so that `hatch` needs no `if` or `match`.",
    )?;
    rooms.push(Box::new(Barracks("guard")));
    let hill = Hill::new(rooms);
    ensure_eq(
        work(&hill, "forager"),
        "brings food",
        "With `usual_rooms`, the caste \"forager\" should hatch a `Forager`.",
    )?;
    ensure_eq(
        work(&hill, "warrior"),
        "fights with 12 health",
        "With `usual_rooms`, the caste \"warrior\" should hatch a `Warrior` with 12 health.",
    )?;
    ensure_eq(
        work(&hill, "guard"),
        "keeps the gate",
        "The hill does not use a new kind of room. It must not choose the ant's type itself: it must call the room's factory method.",
    )?;

    let hill = Hill::new(vec![Box::new(Barracks("warrior"))]);
    ensure_eq(
        work(&hill, "warrior"),
        "keeps the gate",
        "The hill created this ant itself. It should call `hatch` on the room for that caste.",
    )?;
    ensure_eq(
        work(&hill, "forager"),
        "no ant",
        "`Hill::hatch` should return `None` for a caste that has no room in the hill.",
    )
}
