//! strategy2: a queen for the tournament
//!
//! Complete the strategy `Opportunist`, which is a temperament for the real game.
//!
//! - `share` returns 2 for the caste "worker", 5 for "forager", 3 for "warrior",
//!   and `None` for any other caste.
//! - With fewer than 20 foragers, she breeds 1 forager to 0 warriors. Otherwise she
//!   breeds 1 to 1.
//! - Her target is the rival with the fewest warriors, or the first of them in a
//!   tie. She marches on it if her guards >= 2 * its warriors + 5.
//!
//! docs/tournament.md lists the methods of `Report` and `Orders`.
//!
//! Play it: cargo learn play strategy2 ants --rules trails --runs 20 --tournament
//! When the check passes, improve her strategy until she wins.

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
        registrar.add(TemperamentKind::new("attacks the weakest rival", || {
            Box::<Opportunist>::default()
        }));
    }
}
