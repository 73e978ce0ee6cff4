//! memento2: a moment that the warriors can go back to
//!
//! Add two verbs. `Mark` keeps a snapshot of the roster. `Recall` goes back to the
//! latest one, and forgets it; with none, it is an error. Going back gives each
//! warrior the strength that he had, and removes those who have come since.
//!
//! The verbs and their caretaker are below, and never look into a `Moment`. Write
//! that type, and keep its fields private, so that they never can. It is saved
//! with the game. `roster.iter()` gives each id and warrior, and `set_strength`
//! and `remove` change the roster.
//!
//! Play it: cargo learn play memento2
//! Type 'warriors', add two, and try 'Mark', a 'Battle', 'Recall' and 'Status'.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard::warriors::{Ledger, Order, Roster, Verb};
use tiltyard::{Bus, Command, Plugin, Problem, Registrar};

use self::moment::Moment;

/// A module of its own, so that the snapshot's fields are private to it.
mod moment {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};
    use tiltyard::warriors::{Roster, Strength, WarriorId};

    #[derive(Clone, Serialize, Deserialize)]
    pub struct Moment {
        // Your fields go here.
    }

    impl Moment {
        pub fn of(roster: &Roster) -> Self {
            todo!("capture who is there, and how strong")
        }

        pub fn restore(self, roster: &mut Roster) {
            todo!("put the roster back as it was")
        }
    }
}

// From here on nothing needs to change.

/// The caretaker.
#[derive(Default, Clone, Serialize, Deserialize)]
struct Marks(Vec<Moment>);

#[typetag::serde(name = "homework.marks")]
impl Ledger for Marks {}

#[derive(Serialize, Deserialize)]
struct Mark;

impl Command<Roster> for Mark {
    fn execute(&self, roster: &mut Roster, _: &mut Bus) -> Result<(), Problem> {
        let moment = Moment::of(roster);
        roster.write_ledger(|Marks(moments)| moments.push(moment));
        Ok(())
    }
}

#[typetag::serde(name = "homework.mark")]
impl Order for Mark {}

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Mark")
    }
}

#[derive(Serialize, Deserialize)]
struct Recall;

impl Command<Roster> for Recall {
    fn execute(&self, roster: &mut Roster, _: &mut Bus) -> Result<(), Problem> {
        let mut latest = None;
        roster.write_ledger(|Marks(moments)| latest = moments.pop());
        latest.ok_or_else(|| Problem::new("no moment is marked"))?.restore(roster);
        Ok(())
    }
}

#[typetag::serde(name = "homework.recall")]
impl Order for Recall {}

impl Display for Recall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Recall")
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar
            .add(Verb::new("Mark", "keeps this moment", |_| Ok(Box::new(Mark))).keeps::<Marks>());
        registrar.add(Verb::new("Recall", "goes back to it", |_| Ok(Box::new(Recall))));
    }
}
