//! Adds a verb that has its own saved state: `Heal NAME STRENGTH` uses one of three potions.

use serde::{Deserialize, Serialize};
use tiltyard::derive_more::{self, Display};
use tiltyard::warriors::{Ledger, Name, Order, Roster, Strength, Verb, Words};
use tiltyard::{App, Builtins, Bus, Command, Plugin, Problem, Registrar, impl_event};

const MAX_POTIONS: u8 = 3;

/// The number of potions used. A ledger is stored in the roster, so saving and undo include it.
#[derive(Default, Clone, Serialize, Deserialize)]
struct Potions {
    used: u8,
}

#[typetag::serde(name = "healing.potions")]
impl Ledger for Potions {}

#[derive(Display, Serialize, Deserialize)]
#[display("Heal {name} {gain}")]
struct Heal {
    name: Name,
    gain: Strength,
}

impl Heal {
    fn parse(words: &mut Words<'_>) -> Result<Box<dyn Order>, Problem> {
        Ok(Box::new(Self { name: words.name()?, gain: words.strength()? }))
    }
}

impl Command<Roster> for Heal {
    fn execute(&self, roster: &mut Roster, bus: &mut Bus) -> Result<(), Problem> {
        let id = roster.find(&self.name)?;
        if roster.ledger::<Potions>().is_some_and(|potions| potions.used >= MAX_POTIONS) {
            return Err(Problem::new("no potion is left"));
        }
        let strength = roster[id].strength() + self.gain;
        roster.write_ledger(|potions: &mut Potions| potions.used += 1);
        roster.set_strength(id, strength);
        bus.emit(|| Healed { name: roster[id].name(), strength });
        Ok(())
    }
}

#[typetag::serde(name = "healing.heal")]
impl Order for Heal {}

#[derive(Display, Serialize)]
#[display("{name} is healed to {strength}")]
struct Healed<'a> {
    name: &'a Name,
    strength: Strength,
}

impl_event!(Healed<'_>, "warriors::healed", Info);

pub(crate) struct Healing;

impl Plugin for Healing {
    fn name(&self) -> &'static str {
        "healing"
    }

    fn register(&self, registrar: &mut Registrar) {
        let heal = Verb::new("Heal Ada 5", "uses one of three potions", Heal::parse);
        // Declaring the ledger lets start-up detect another plugin that uses the same save tag.
        registrar.add(heal.keeps::<Potions>());
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(Healing).run()
}
