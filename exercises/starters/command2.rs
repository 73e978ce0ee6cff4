//! command2: a blessing for the warriors
//!
//! Add the verb `Bless NAME`, which doubles a warrior's strength. Nobody can be
//! blessed twice: the second time is an error.
//!
//! You write no undo code. The roster records each change that is made through its
//! methods, so keep the list of the blessed in it too, in the ledger below.
//! `roster.ledger::<Blessed>()` reads that, and
//! `roster.write_ledger(|blessed: &mut Blessed| ...)` changes it.
//!
//! Play it: cargo learn play command2
//! Type 'warriors', 'Warrior Ada 5', 'Bless Ada', 'undo' and 'Bless Ada' again.
//! 'Status' shows the roster, and 'calls command' your command in the history.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard::warriors::{Ledger, Name, Order, Roster, Verb, WarriorId};
use tiltyard::{Bus, Command, Plugin, Problem, Registrar};

#[derive(Default, Clone, Serialize, Deserialize)]
struct Blessed(BTreeSet<WarriorId>);

#[typetag::serde(name = "homework.blessed")]
impl Ledger for Blessed {}

// Write the command here. It needs `Command<Roster>`, `Display`, and `Order` with a `typetag` name.

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        // A verb makes a command from the words that follow it:
        // Verb::new("Bless Ada", "what it does", |words| Ok(Box::new(Bless(words.name()?))))
        // Its `.keeps::<Blessed>()` says that the ledger is this plugin's.
    }
}
