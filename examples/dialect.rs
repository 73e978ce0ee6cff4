//! Adds a dialect to the warriors game, in which nobles hire warriors and their armies fight. Try
//! `cargo run --example dialect -- warriors FILE --dialect nobles`.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard::derive_more::{self, Display};
use tiltyard::warriors::{Dialect, Ledger, Name, Order, Roster, Strength, Verb, WarriorId};
use tiltyard::{App, Builtins, Bus, Command, Plugin, Problem, Registrar, impl_event};

/// Each noble's warriors. A ledger is stored in the roster, so saving and undo include it.
#[derive(Default, Clone, Serialize, Deserialize)]
struct Court(BTreeMap<Name, Vec<WarriorId>>);

#[typetag::serde(name = "nobles.court")]
impl Ledger for Court {}

#[derive(Display, Serialize, Deserialize)]
enum Decree {
    #[display("Hire {_0} {_1}")]
    Hire(Name, Name),
    #[display("Battle {_0} {_1}")]
    Battle(Name, Name),
    Status,
}

#[typetag::serde(name = "nobles.decree")]
impl Order for Decree {}

impl Command<Roster> for Decree {
    fn execute(&self, roster: &mut Roster, bus: &mut Bus) -> Result<(), Problem> {
        let text = match self {
            Self::Hire(noble, warrior) => return hire(noble, warrior, roster),
            Self::Battle(a, b) => format!("{a} battles {b}\n{}", battle(a, b, roster)?),
            Self::Status => status(roster),
        };
        bus.emit(|| Proclaimed { text });
        Ok(())
    }
}

fn hire(noble: &Name, warrior: &Name, roster: &mut Roster) -> Result<(), Problem> {
    let id = roster.find(warrior)?;
    let is_hired = |Court(armies): &Court| armies.values().any(|army| army.contains(&id));
    if roster.ledger().is_some_and(is_hired) {
        return Err(Problem::new(format!("{warrior} has a master already")));
    }
    roster.write_ledger(|Court(armies)| armies.entry(noble.clone()).or_default().push(id));
    Ok(())
}

/// Removes the weaker army from the roster, or both armies in a tie. Returns the result as text.
fn battle(a: &Name, b: &Name, roster: &mut Roster) -> Result<String, Problem> {
    let (first, second) = (army_strength(a, roster)?, army_strength(b, roster)?);
    let (losers, result) = match first.cmp(&second) {
        Ordering::Less => (vec![a], format!("{b} defeats {a}")),
        Ordering::Equal => (vec![a, b], "Both armies fall".into()),
        Ordering::Greater => (vec![b], format!("{a} defeats {b}")),
    };
    for loser in losers {
        let mut fallen = Vec::new();
        roster.write_ledger(|Court(armies)| fallen = armies.remove(loser).unwrap_or_default());
        for id in fallen {
            roster.remove(id);
        }
    }
    Ok(result)
}

fn army_strength(noble: &Name, roster: &Roster) -> Result<Strength, Problem> {
    let army = roster.ledger().and_then(|Court(armies)| armies.get(noble));
    let army = army.ok_or_else(|| Problem::new(format!("{noble} has no army")))?;
    let warriors = army.iter().filter_map(|&id| roster.get(id));
    Ok(warriors.fold(Strength::DEAD, |sum, warrior| sum + warrior.strength()))
}

fn status(roster: &Roster) -> String {
    let mut lines = vec!["Nobles:".to_owned()];
    for (noble, army) in roster.ledger().into_iter().flat_map(|Court(armies)| armies) {
        lines.push(format!("{noble} has an army of {}", army.len()));
        for warrior in army.iter().filter_map(|&id| roster.get(id)) {
            lines.push(format!("\t{}: {}", warrior.name(), warrior.strength()));
        }
    }
    lines.join("\n")
}

#[derive(Display, Serialize)]
struct Proclaimed {
    text: String,
}

impl_event!(Proclaimed, "warriors::proclaimed", Info);

pub(crate) struct Nobles;

impl Plugin for Nobles {
    fn name(&self) -> &'static str {
        "nobles"
    }

    fn register(&self, registrar: &mut Registrar) {
        let hire = Verb::new("Hire Uther Ada", "puts a warrior in a noble's army", |words| {
            Ok(Box::new(Decree::Hire(words.name()?, words.name()?)))
        });
        let battle = Verb::new("Battle Uther Lot", "makes two armies fight", |words| {
            Ok(Box::new(Decree::Battle(words.name()?, words.name()?)))
        });
        let status = Verb::new("Status", "lists the armies", |_| Ok(Box::new(Decree::Status)));
        // ANCHOR: dialect
        let nobles = Dialect::new("nobles", "nobles hire warriors, and their armies battle");
        registrar.add(nobles.adding(hire.keeps::<Court>()).replacing(battle).replacing(status));
        // ANCHOR_END: dialect
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(Nobles).run()
}
