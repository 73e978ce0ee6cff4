use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Temperament, TemperamentKind};
use tiltyard::{Plugin, Registrar};

#[typetag::serde]
pub trait Phase {
    fn name(&self) -> &'static str;
    fn orders(&self, report: &Report<'_>) -> Orders;

    /// Returns the next phase, or `None` to stay in this one.
    fn next(&self, report: &Report<'_>) -> Option<Box<dyn Phase>>;
}

/// Returns the queen's initial phase.
pub fn sowing() -> Box<dyn Phase> {
    todo!("write the three phases, and return the first")
}

#[derive(Serialize, Deserialize)]
pub struct Seasonal {
    pub phase: Box<dyn Phase>,
}

#[typetag::serde(name = "homework.seasonal")]
impl Temperament for Seasonal {
    fn name(&self) -> &'static str {
        "seasonal"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        todo!("switch phase if `next` returns one, then delegate to the current phase")
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("sows, arms and marches", || {
            Box::new(Seasonal { phase: sowing() })
        }));
    }
}
