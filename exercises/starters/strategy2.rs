//! strategy2: a queen for the tournament
//!
//! Make the "opportunist" a real temperament.
//!
//! - Her shares are 2 for the caste "worker", 5 for "forager" and 3 for "warrior".
//!   On any other caste she has no view.
//! - She breeds 1 forager to 0 warriors while she has fewer than 20 foragers, and
//!   otherwise 1 to 1.
//! - Her target is the first rival with the fewest warriors. She marches when she
//!   has at least twice as many guards as he has warriors, and 5 more.
//!
//! docs/tournament.md lists what a `Report` says and what `Orders` can be.
//!
//! Play it: cargo learn play strategy2 ants --rules trails --runs 20 --tournament
//! Once she passes, change her until she wins.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Share, Temperament, TemperamentKind};
use tiltyard::{Plugin, Registrar};

#[derive(Default, Serialize, Deserialize)]
pub struct Opportunist;

#[typetag::serde(name = "homework.opportunist")]
impl Temperament for Opportunist {
    fn name(&self) -> &'static str {
        "opportunist"
    }

    fn share(&self, caste: &str) -> Option<Share> {
        None
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        Orders::usual(report)
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar
            .add(TemperamentKind::new("falls on the weakest", || Box::<Opportunist>::default()));
    }
}
