use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard::warriors::{Name, Order, Roster, Strength, Verb};
use tiltyard::{Bus, Command, Event, Level, Plugin, Problem, Registrar, Topic};

pub trait Healer {
    fn name(&self) -> &'static str;

    /// Returns the patient's new strength, or `None` to pass him to the next healer.
    fn heal(&self, strength: u64) -> Option<u64>;
}

/// Returns the chain of healers, in order.
pub fn hospital() -> Vec<Box<dyn Healer>> {
    todo!("write the three healers, and return them in order")
}

/// Returns the name of the first healer that accepts the patient, and the patient's new strength.
pub fn pass_down(chain: &[Box<dyn Healer>], strength: u64) -> Option<(&'static str, u64)> {
    todo!("call each healer in order, until one returns Some")
}

// You do not need to change anything below this line.

#[derive(Serialize, Deserialize)]
struct Treat(Name);

impl Command<Roster> for Treat {
    fn execute(&self, roster: &mut Roster, bus: &mut Bus) -> Result<(), Problem> {
        let id = roster.find(&self.0)?;
        let treated = pass_down(&hospital(), roster[id].strength().get());
        let (healer, strength) =
            treated.ok_or_else(|| Problem::new("no healer accepts this patient"))?;
        roster.set_strength(id, Strength::new(strength));
        bus.emit(|| Treated { healer, strength });
        Ok(())
    }
}

#[typetag::serde(name = "homework.treat")]
impl Order for Treat {}

impl Display for Treat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Treat {}", self.0)
    }
}

#[derive(Serialize)]
struct Treated {
    healer: &'static str,
    strength: u64,
}

impl Event for Treated {
    const TOPIC: Topic = Topic::new("warriors::treated", Level::Info);
}

impl Display for Treated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The {} brings him to {}", self.healer, self.strength)
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        let treat = Verb::new("Treat Ada", "sends him to hospital", |words| {
            Ok(Box::new(Treat(words.name()?)))
        });
        registrar.add(treat);
    }
}
