//! A solution to composite2.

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

#[derive(Serialize, Deserialize)]
struct Kit {
    parts: Vec<Box<dyn Gear>>,
}

#[typetag::serde(name = "homework.kit")]
impl Gear for Kit {
    fn edge(&self) -> u32 {
        self.parts.iter().map(|part| part.edge()).sum()
    }

    fn plate(&self) -> u32 {
        self.parts.iter().map(|part| part.plate()).max().unwrap_or(0)
    }
}

pub fn kit(parts: Vec<Box<dyn Gear>>) -> Box<dyn Gear> {
    Box::new(Kit { parts })
}

pub fn panoply() -> Box<dyn Gear> {
    let weapon = |edge| Box::new(Item { edge, plate: 0 });
    let armour = |plate| Box::new(Item { edge: 0, plate });
    kit(vec![kit(vec![weapon(1), weapon(2)]), kit(vec![armour(3), armour(5)])])
}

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
