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
        // Pass a verb to `registrar.add`. A verb creates a command from the words after it:
        // Verb::new("Bless Ada", "what it does", |words| Ok(Box::new(Bless(words.name()?))))
        // Adding `.keeps::<Blessed>()` is optional. It lets the program report at start-up if
        // another plugin's ledger has the same `typetag` name.
    }
}
