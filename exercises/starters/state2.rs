//! state2: a queen with seasons
//!
//! Give this queen's war three phases, each a type that is a `Phase`.
//!
//! - "sowing": breeds 1 forager to 0 warriors. With 20 foragers, arming follows.
//! - "arming": breeds 1 to 2. With 15 guards, marching follows.
//! - "marching": breeds 1 to 1, and marches on the nearest rival. Below 5 warriors,
//!   sowing follows.
//!
//! In each cycle she asks her phase once what comes next, and then takes her
//! orders from the phase that she is in. Phases are saved, so each needs derives
//! and a `typetag` name, as she has. A report has `foragers()`, `guards()` and
//! `warriors()`. Orders read `Orders::breed(1, 1).march_if(true, report.nearest())`.
//!
//! Play it: cargo learn play state2 ants --rules trails --queens seasonal,seasonal
//! After each 'run 30', 'calls strategy' shows her orders. Which phase gave them?

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Temperament, TemperamentKind};
use tiltyard::{Plugin, Registrar};

#[typetag::serde]
pub trait Phase {
    fn name(&self) -> &'static str;
    fn orders(&self, report: &Report<'_>) -> Orders;

    /// The phase that takes over, if this one is at its end.
    fn next(&self, report: &Report<'_>) -> Option<Box<dyn Phase>>;
}

/// The phase in which she begins.
pub fn sowing() -> Box<dyn Phase> {
    todo!("write the three phases, and give the first")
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
        todo!("change phase if it is time, and let the present one answer")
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
