//! chain2: a field hospital for the warriors
//!
//! The verb `Treat NAME` below sends a warrior down a chain of healers. Write the
//! chain. The first healer who takes the case treats him, and no other does.
//!
//! 1. The "priest" takes only the dead, whose strength is 0, and raises them to 1.
//! 2. The "surgeon" takes anyone below 5, and doubles his strength.
//! 3. The "cook" takes anyone below 20, and adds 1.
//!
//! None of them should know what the others take.
//!
//! Play it: cargo learn play chain2
//! Type 'warriors', 'Warrior Ada 0', and 'Treat Ada' a few times.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard::warriors::{Name, Order, Roster, Strength, Verb};
use tiltyard::{Bus, Command, Event, Level, Plugin, Problem, Registrar, Topic};

pub trait Healer {
    fn name(&self) -> &'static str;

    /// The patient's new strength, or `None` to pass him on.
    fn heal(&self, strength: u64) -> Option<u64>;
}

/// The chain, in its order.
pub fn hospital() -> Vec<Box<dyn Healer>> {
    todo!("write the three healers, and give them in order")
}

/// Who takes the case, and the patient's new strength.
pub fn pass_down(chain: &[Box<dyn Healer>], strength: u64) -> Option<(&'static str, u64)> {
    todo!("ask each healer in turn, until one takes the case")
}

// From here on nothing needs to change.

#[derive(Serialize, Deserialize)]
struct Treat(Name);

impl Command<Roster> for Treat {
    fn execute(&self, roster: &mut Roster, bus: &mut Bus) -> Result<(), Problem> {
        let id = roster.find(&self.0)?;
        let treated = pass_down(&hospital(), roster[id].strength().get());
        let (healer, strength) = treated.ok_or_else(|| Problem::new("no healer takes the case"))?;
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
