//! decorator2: a helmet for the ant warriors
//!
//! Complete the perk "helmet". It is a decorator that limits each incoming blow to
//! 4 points, and then passes the blow to the inner fighter.
//!
//! - Fix `inner` and `into_inner`, so that they return the wrapped fighter.
//! - Override `suffer`. The other methods of the real `Fighter` forward by default.
//! - `Points::new(4)` creates a number of points, and `Points` has a `min` method.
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

    // `None` means that this fighter wraps nothing, which is wrong for a decorator.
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
