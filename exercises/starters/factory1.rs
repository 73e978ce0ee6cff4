//! factory1: a hill that knows no castes
//!
//! In `before`, the hill names every kind of ant that it can hatch. Give each
//! caste a `Room` that makes its ants, and write a `Hill` that only asks its rooms.
//!
//! - `usual_rooms` gives a room for "forager" and one for "warrior".
//! - A hill hatches only the castes for which it has a room.

pub trait Ant {
    fn work(&self) -> String;
}

struct Forager;

impl Ant for Forager {
    fn work(&self) -> String {
        "brings food".into()
    }
}

struct Warrior {
    health: u32,
}

impl Ant for Warrior {
    fn work(&self) -> String {
        format!("fights with {} health", self.health)
    }
}

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    use super::{Ant, Forager, Warrior};

    // ANCHOR: before
    pub fn hatch(caste: &str) -> Option<Box<dyn Ant>> {
        match caste {
            "forager" => Some(Box::new(Forager)),
            "warrior" => Some(Box::new(Warrior { health: 12 })),
            _ => None,
        }
    }
    // ANCHOR_END: before
}

pub trait Room {
    fn caste(&self) -> &'static str;

    /// The factory method.
    fn hatch(&self) -> Box<dyn Ant>;
}

pub fn usual_rooms() -> Vec<Box<dyn Room>> {
    todo!("write a type of room for each caste, and give one of each")
}

pub struct Hill {
    // Your fields go here.
}

impl Hill {
    pub fn new(rooms: Vec<Box<dyn Room>>) -> Self {
        todo!("keep the rooms")
    }

    pub fn hatch(&self, caste: &str) -> Option<Box<dyn Ant>> {
        todo!("let the room for that caste make the ant")
    }
}
