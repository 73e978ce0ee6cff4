//! Crowns a queen whom the hill has never heard of.

use tiltyard_exercises::{Check, same};

use crate::strategy1::{Census, Hill, Temperament, industrious, warlike};

/// She sends out each warrior as he is born, under any name.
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

fn after(cycles: usize, hill: &mut Hill) -> Census {
    (0..cycles).fold(Census::default(), |_, _| hill.cycle())
}

pub fn check() -> Check {
    let census = |foragers, warriors, wars| Census { foragers, warriors, wars };
    let mut hill = Hill::new(warlike());
    same(
        after(9, &mut hill),
        census(2, 1, 2),
        "After 9 cycles a warlike hill should stand as it did before.",
    )?;
    same(
        after(50, &mut Hill::new(industrious())),
        census(37, 3, 1),
        "After 50 cycles an industrious hill should stand as it did before.",
    )?;
    for name in ["rash", "industrious"] {
        same(
            after(3, &mut Hill::new(Box::new(Rash(name)))),
            census(0, 0, 3),
            "A new queen, who marches with each warrior, is not obeyed. The hill must ask its strategy, and not look at who she is.",
        )?;
    }
    hill.crown(Box::new(Rash("rash")));
    same(
        hill.cycle(),
        census(2, 0, 3),
        "A new queen should rule the hill as it stands, from the next cycle on.",
    )
}
