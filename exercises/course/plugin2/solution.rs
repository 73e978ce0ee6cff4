//! A solution to plugin2.

use tiltyard::knight::{Attack, Coins};
use tiltyard::{Plugin, Registrar};

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        let pitchfork = Attack::new("pitchfork", 'P', Coins::new(75));
        registrar.add(pitchfork.strikes(1, -1).strikes(1, 1));
    }
}
