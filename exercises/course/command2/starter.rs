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

// Write the command here. It must implement `Command<Roster>`, `Display` (as in "Bless Ada")
// and `Order`. The `impl Order` needs a `typetag` name.

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        // A verb creates a command from the words that follow it. Uncomment this when `Bless` exists.
        // registrar.add(Verb::new("Bless Ada", "doubles his strength", |words| {
        //     Ok(Box::new(Bless(words.name()?)))
        // }));
    }
}
