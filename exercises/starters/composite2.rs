//! composite2: kits of gear for the ant warriors
//!
//! The perk below wears one piece of `Gear`. Write `kit`, which is gear made of
//! gear, so that the perk can wear any amount without a change.
//!
//! - A kit's edge is that of all its parts together.
//! - Its plate is that of its best part, since plates do not add up.
//!
//! Then make `panoply` a kit of two kits. One has a dagger of edge 1 and a spear
//! of edge 2. The other has a shield of plate 3 and a coat of plate 5. Gear is
//! saved, so your kit needs derives and a `typetag` name, as `Item` has.
//!
//! Play it: cargo learn play composite2 ants
//! Try 'duel panoply vs blade,girth'.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Bout, Fighter, Inner, Perk, Points};
use tiltyard::{Plugin, Registrar};

#[typetag::serde]
pub trait Gear {
    /// What it adds to each blow.
    fn edge(&self) -> u32;

    /// What it adds to his health.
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
    todo!("make gear that holds these parts")
}

pub fn panoply() -> Box<dyn Gear> {
    todo!("make a kit of two kits")
}

// From here on nothing needs to change.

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
