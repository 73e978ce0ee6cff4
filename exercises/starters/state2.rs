//! state2: a queen as a state machine
//!
//! Write three types that implement `Phase`, and complete the queen's `orders`.
//!
//! - "sowing" breeds 1 forager to 0 warriors. At 20 or more foragers, go to arming.
//! - "arming" breeds 1 to 2. At 15 or more guards, go to marching.
//! - "marching" breeds 1 to 1, and marches on the nearest rival. Below 5 warriors,
//!   go back to sowing.
//!
//! In each cycle, the queen calls `next` once, and changes phase if it returns one.
//! She then returns the orders of her current phase. Phases are saved, so each
//! needs derives and a `typetag` name, like `Seasonal`.
//!
//! A `Report` has the methods `foragers()`, `guards()` and `warriors()`. Orders are
//! written like this: `Orders::breed(1, 1).march_if(true, report.nearest())`.
//!
//! Play it: cargo learn play state2 ants --rules trails --queens seasonal,seasonal
//! After each 'run 30', 'calls strategy' shows her orders. Which phase is she in?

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
