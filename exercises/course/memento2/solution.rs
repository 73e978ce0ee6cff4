//! A solution to memento2.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard::warriors::{Ledger, Order, Roster, Verb};
use tiltyard::{Bus, Command, Plugin, Problem, Registrar};

use self::moment::Moment;

/// The memento has its own module, so that the rest of this file cannot access its fields.
mod moment {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};
    use tiltyard::warriors::{Roster, Strength, WarriorId};

    #[derive(Clone, Serialize, Deserialize)]
    pub struct Moment {
        strengths: BTreeMap<WarriorId, Strength>,
    }

    impl Moment {
        pub fn of(roster: &Roster) -> Self {
            Self {
                strengths: roster.iter().map(|(id, warrior)| (id, warrior.strength())).collect(),
            }
        }

        pub fn restore(self, roster: &mut Roster) {
            let current_ids: Vec<_> = roster.iter().map(|(id, _)| id).collect();
            for id in current_ids {
                match self.strengths.get(&id) {
                    Some(&strength) => roster.set_strength(id, strength),
                    None => roster.remove(id),
                }
            }
        }
    }
}

/// The caretaker, which stores the snapshots.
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
        latest.ok_or_else(|| Problem::new("there is no snapshot; use Mark first"))?.restore(roster);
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
            .add(Verb::new("Mark", "stores a snapshot", |_| Ok(Box::new(Mark))).keeps::<Marks>());
        registrar
            .add(Verb::new("Recall", "restores the latest snapshot", |_| Ok(Box::new(Recall))));
    }
}
