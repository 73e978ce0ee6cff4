//! Checks both temperaments, and then the hill with a temperament that the student has not seen.

use tiltyard_exercises::{CheckResult, ensure_different_types, ensure_eq};

use super::answer::{Census, Hill, Temperament, industrious, warlike};

/// A queen who breeds only warriors, and marches as soon as she has one. She can have any name.
struct Rash(&'static str);

impl Temperament for Rash {
    fn name(&self) -> &'static str {
        self.0
    }

    fn breeds_warrior(&self, _: Census) -> bool {
        true
    }

    fn marches(&self, hill: Census) -> bool {
        hill.warriors > 0
    }
}

fn census_after(cycles: usize, hill: &mut Hill) -> Census {
    (0..cycles).fold(Census::default(), |_, _| hill.cycle())
}

pub fn check() -> CheckResult {
    let census = |foragers, warriors, wars| Census { foragers, warriors, wars };
    let mut hill = Hill::new(warlike());
    ensure_eq(
        census_after(9, &mut hill),
        census(2, 1, 2),
        "After 9 cycles, a hill with a warlike queen should have the same census as in `before`.",
    )?;
    ensure_eq(
        census_after(50, &mut Hill::new(industrious())),
        census(37, 3, 1),
        "After 50 cycles, a hill with an industrious queen should have the same census as in `before`.",
    )?;
    ensure_different_types(
        &[warlike(), industrious()],
        "Both queens have the same type. Write a `Temperament` type for each, so that adding a queen does not change an existing `match`.",
    )?;
    for name in ["rash", "industrious"] {
        ensure_eq(
            census_after(3, &mut Hill::new(Box::new(Rash(name)))),
            census(0, 0, 3),
            "The hill ignores a new kind of queen, who breeds a warrior and marches in every cycle. It must call the strategy's methods, without testing her name.",
        )?;
    }
    hill.crown(Box::new(Rash("rash")));
    ensure_eq(
        hill.cycle(),
        census(2, 0, 3),
        "`crown` should replace the queen and keep the census. The new queen decides from the next cycle on.",
    )
}
