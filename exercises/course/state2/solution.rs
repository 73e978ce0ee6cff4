//! A solution to state2.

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

#[derive(Serialize, Deserialize)]
struct Sowing;

#[typetag::serde(name = "homework.sowing")]
impl Phase for Sowing {
    fn name(&self) -> &'static str {
        "sowing"
    }

    fn orders(&self, _: &Report<'_>) -> Orders {
        Orders::breed(1, 0)
    }

    fn next(&self, report: &Report<'_>) -> Option<Box<dyn Phase>> {
        if report.foragers() >= 20 { Some(Box::new(Arming)) } else { None }
    }
}

#[derive(Serialize, Deserialize)]
struct Arming;

#[typetag::serde(name = "homework.arming")]
impl Phase for Arming {
    fn name(&self) -> &'static str {
        "arming"
    }

    fn orders(&self, _: &Report<'_>) -> Orders {
        Orders::breed(1, 2)
    }

    fn next(&self, report: &Report<'_>) -> Option<Box<dyn Phase>> {
        if report.guards() >= 15 { Some(Box::new(Marching)) } else { None }
    }
}

#[derive(Serialize, Deserialize)]
struct Marching;

#[typetag::serde(name = "homework.marching")]
impl Phase for Marching {
    fn name(&self) -> &'static str {
        "marching"
    }

    fn orders(&self, report: &Report<'_>) -> Orders {
        Orders::breed(1, 1).march_if(true, report.nearest())
    }

    fn next(&self, report: &Report<'_>) -> Option<Box<dyn Phase>> {
        if report.warriors() < 5 { Some(Box::new(Sowing)) } else { None }
    }
}

/// Returns the queen's initial phase.
pub fn sowing() -> Box<dyn Phase> {
    Box::new(Sowing)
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
        if let Some(next) = self.phase.next(report) {
            self.phase = next;
        }
        self.phase.orders(report)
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
