//! A solution to factory1.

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

pub trait Room {
    fn caste(&self) -> &'static str;

    /// The factory method.
    fn hatch(&self) -> Box<dyn Ant>;
}

struct Larder;

impl Room for Larder {
    fn caste(&self) -> &'static str {
        "forager"
    }

    fn hatch(&self) -> Box<dyn Ant> {
        Box::new(Forager)
    }
}

struct Armoury;

impl Room for Armoury {
    fn caste(&self) -> &'static str {
        "warrior"
    }

    fn hatch(&self) -> Box<dyn Ant> {
        Box::new(Warrior { health: 12 })
    }
}

pub fn usual_rooms() -> Vec<Box<dyn Room>> {
    vec![Box::new(Larder), Box::new(Armoury)]
}

pub struct Hill {
    rooms: Vec<Box<dyn Room>>,
}

impl Hill {
    pub fn new(rooms: Vec<Box<dyn Room>>) -> Self {
        Self { rooms }
    }

    pub fn hatch(&self, caste: &str) -> Option<Box<dyn Ant>> {
        let room = self.rooms.iter().find(|room| room.caste() == caste)?;
        Some(room.hatch())
    }
}
