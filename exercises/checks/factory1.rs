//! Gives the hill rooms whose ants it cannot know.

use tiltyard_exercises::{Check, same};

use crate::factory1::{Ant, Hill, Room, usual_rooms};

struct Guard;

impl Ant for Guard {
    fn work(&self) -> String {
        "keeps the gate".into()
    }
}

struct Barracks(&'static str);

impl Room for Barracks {
    fn caste(&self) -> &'static str {
        self.0
    }

    fn hatch(&self) -> Box<dyn Ant> {
        Box::new(Guard)
    }
}

pub fn check() -> Check {
    let work = |hill: &Hill, caste| hill.hatch(caste).map_or("no ant".into(), |ant| ant.work());
    let mut rooms = usual_rooms();
    rooms.push(Box::new(Barracks("guard")));
    let hill = Hill::new(rooms);
    same(work(&hill, "forager"), "brings food", "The usual rooms should hatch a forager.")?;
    same(
        work(&hill, "warrior"),
        "fights with 12 health",
        "The usual rooms should hatch a warrior.",
    )?;
    same(
        work(&hill, "guard"),
        "keeps the gate",
        "A new kind of room hatches nothing. The hill must not choose the ant's type: only a room knows it.",
    )?;

    let hill = Hill::new(vec![Box::new(Barracks("warrior"))]);
    same(
        work(&hill, "warrior"),
        "keeps the gate",
        "The hill made this ant itself, and did not ask its room.",
    )?;
    same(work(&hill, "forager"), "no ant", "The hill hatches a caste for which it has no room.")
}
