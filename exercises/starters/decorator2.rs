//! decorator2: a helmet for the ant warriors
//!
//! Add a perk called "helmet": no blow gets through it with more than 4 points.
//! It weakens the blow on its way in, so the layers inside suffer what is left.
//!
//! In the real `Fighter`, every method forwards by default, so override only
//! `suffer`. `Points::new(4)` makes points, and they have `min`.
//!
//! Play it: cargo learn play decorator2 ants
//! Try 'duel helmet,armour vs armour,helmet', and then 'calls decorator'.
//! Which order is better, and why?

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Bout, Fighter, Inner, Perk, Points};
use tiltyard::{Plugin, Registrar};

#[derive(Serialize, Deserialize)]
struct Helmet {
    inner: Inner,
}

#[typetag::serde(name = "homework.helmet")]
impl Fighter for Helmet {
    fn name(&self) -> &'static str {
        "helmet"
    }

    // As it stands, this is the end of the chain, and no layer at all.
    fn inner(&self) -> Option<&Inner> {
        None
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        None
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar
            .add(Perk::new("lets through 4 points at most", |inner| Box::new(Helmet { inner })));
    }
}
