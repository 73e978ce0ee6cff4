//! A solution to command2.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard::warriors::{Ledger, Name, Order, Roster, Verb, WarriorId};
use tiltyard::{Bus, Command, Plugin, Problem, Registrar};

/// The warriors who have been blessed. A ledger is plugin data that the roster saves and undoes.
#[derive(Default, Clone, Serialize, Deserialize)]
struct Blessed(BTreeSet<WarriorId>);

#[typetag::serde(name = "homework.blessed")]
impl Ledger for Blessed {}

#[derive(Serialize, Deserialize)]
struct Bless(Name);

impl Command<Roster> for Bless {
    fn execute(&self, roster: &mut Roster, _: &mut Bus) -> Result<(), Problem> {
        let id = roster.find(&self.0)?;
        if roster.ledger().is_some_and(|Blessed(ids)| ids.contains(&id)) {
            return Err(Problem::new(format!("{} has already been blessed", self.0)));
        }
        roster.write_ledger(|Blessed(ids)| _ = ids.insert(id));
        let strength = roster[id].strength();
        roster.set_strength(id, strength + strength);
        Ok(())
    }
}

#[typetag::serde(name = "homework.bless")]
impl Order for Bless {}

impl Display for Bless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bless {}", self.0)
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        let bless = Verb::new("Bless Ada", "doubles his strength, once", |words| {
            Ok(Box::new(Bless(words.name()?)))
        });
        registrar.add(bless.keeps::<Blessed>());
    }
}
