//! command2: a blessing for the warriors
//!
//! Add the verb `Bless NAME`, which doubles a warrior's strength. Nobody can be
//! blessed twice: the second time is an error.
//!
//! `roster.find(&name)?` gives an id, `roster[id].strength()` a strength that can
//! be added to itself, and `roster.set_strength(id, strength)` changes it.
//!
//! You write no undo code. The roster records each change that is made through its
//! methods, so keep the list of the blessed in it too, in the ledger below.
//! `roster.write_ledger(|blessed: &mut Blessed| ...)` changes that, and
//! `roster.ledger::<Blessed>()` reads it. It is `None` until the first change.
//!
//! Play it: cargo learn play command2
//! Type 'warriors', 'Warrior Ada 5' and 'Bless Ada'. 'calls command' then shows
//! your command in the history. Try 'undo', 'Status' and 'Bless Ada' again.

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
        // With `.keeps::<Blessed>()`, start-up would notice another plugin's ledger of the same
        // `typetag` name. The verb works without it.
    }
}
