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

/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    use super::{Ant, Forager, Warrior};

    pub fn hatch(caste: &str) -> Option<Box<dyn Ant>> {
        match caste {
            "forager" => Some(Box::new(Forager)),
            "warrior" => Some(Box::new(Warrior { health: 12 })),
            _ => None,
        }
    }
}

pub trait Room {
    fn caste(&self) -> &'static str;

    /// The factory method.
    fn hatch(&self) -> Box<dyn Ant>;
}

pub fn usual_rooms() -> Vec<Box<dyn Room>> {
    todo!("write a Room type for each caste, and return one of each")
}

pub struct Hill {
    // Your fields go here.
}

impl Hill {
    pub fn new(rooms: Vec<Box<dyn Room>>) -> Self {
        todo!("store the rooms")
    }

    pub fn hatch(&self, caste: &str) -> Option<Box<dyn Ant>> {
        todo!("find the room for this caste, and call its factory method")
    }
}
