use tiltyard::knight::{Attack, Coins};
use tiltyard::{Plugin, Registrar};

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        // Add the pitchfork here.
    }
}
