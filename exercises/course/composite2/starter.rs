use serde::{Deserialize, Serialize};
use tiltyard::ants::{Bout, Fighter, Inner, Perk, Points};
use tiltyard::{Plugin, Registrar};

#[typetag::serde]
pub trait Gear {
    /// Returns the damage that this gear adds to each blow.
    fn edge(&self) -> u32;

    /// Returns the health that this gear adds to the warrior.
    fn plate(&self) -> u32;
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    pub edge: u32,
    pub plate: u32,
}

#[typetag::serde(name = "homework.item")]
impl Gear for Item {
    fn edge(&self) -> u32 {
        self.edge
    }

    fn plate(&self) -> u32 {
        self.plate
    }
}

pub fn kit(parts: Vec<Box<dyn Gear>>) -> Box<dyn Gear> {
    todo!("return Gear that contains these parts")
}

pub fn panoply() -> Box<dyn Gear> {
    todo!("return a kit of two kits")
}

// You do not need to change anything below this line.

#[derive(Serialize, Deserialize)]
struct Wearing {
    gear: Box<dyn Gear>,
    inner: Inner,
}

#[typetag::serde(name = "homework.wearing")]
impl Fighter for Wearing {
    fn name(&self) -> &'static str {
        "panoply"
    }

    fn inner(&self) -> Option<&Inner> {
        Some(&self.inner)
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        Some(self.inner)
    }

    fn strike(&self, roll: Points, bout: &mut Bout) -> Points {
        self.inner.strike(roll, bout) + Points::new(self.gear.edge())
    }

    fn health(&self) -> Points {
        self.inner.health() + Points::new(self.gear.plate())
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar
            .add(Perk::new("a whole kit", |inner| Box::new(Wearing { gear: panoply(), inner })));
    }
}
