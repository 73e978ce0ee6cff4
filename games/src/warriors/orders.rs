//! Command: the three built-in orders.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Command, Problem, Registrar, text};

use super::events::{BattleResult, Created, Fought, Listed};
use super::name::Name;
use super::roster::Roster;
use super::verb::{Order, Verb, Words};
use super::warrior::{Strength, Warrior};

pub(super) fn register(registrar: &mut Registrar) {
    registrar.add(Verb::new("Warrior Ada 42", "adds a warrior of that strength", Enlist::parse));
    registrar.add(Verb::new("Status", "lists everyone", |_| Ok(Box::new(Status))));
    registrar.add(Verb::new("Battle Ada Bors", "makes two warriors fight", |words| {
        Ok(Box::new(Battle { first: words.name()?, second: words.name()? }))
    }));
}

#[derive(Serialize, Deserialize)]
struct Enlist(Warrior);

impl Enlist {
    fn parse(words: &mut Words<'_>) -> Result<Box<dyn Order>, Problem> {
        let name = words.name()?;
        let mut ahead = words.clone();
        let (next, after) = (ahead.next().unwrap_or_default(), ahead.next());
        let is_strength = |word: &str| word.parse::<Strength>().is_ok();
        let weapon = match (words.has_weapons(), after.is_some_and(is_strength)) {
            (false, false) => None,
            (false, true) => {
                return Err(Problem::new(format!(
                    "ambiguous: {} is a weapon, which needs --weapons, or part of a name, which must be one word",
                    text::quoted(next)
                )));
            }
            (true, false) if is_strength(next) => {
                return Err(Problem::new(
                    "missing word: with --weapons, a weapon comes before the strength",
                ));
            }
            (true, _) => Some(Box::new(words.word("a weapon")?.parse()?)),
        };
        let strength = words.strength().map_err(|problem| {
            let is_word = next.starts_with(char::is_alphabetic) && after.is_some();
            Problem::new(format!(
                "{problem}{}",
                if is_word { ", and a name is one word" } else { "" }
            ))
        })?;
        Ok(Box::new(Self(Warrior { name, weapon, strength })))
    }
}

impl Command<Roster> for Enlist {
    fn execute(&self, roster: &mut Roster, bus: &mut Bus) -> Result<(), Problem> {
        let Warrior { name, weapon, strength } = self.0.clone();
        roster.enlist(name, weapon.map(|weapon| *weapon), strength)?;
        bus.emit(|| Created(&self.0));
        Ok(())
    }
}

#[typetag::serde(name = "warriors.warrior")]
impl Order for Enlist {}

impl Display for Enlist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Warrior { name, weapon, strength } = &self.0;
        match weapon {
            Some(weapon) => write!(f, "Warrior {name} {weapon} {strength}"),
            None => write!(f, "Warrior {name} {strength}"),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Battle {
    first: Name,
    second: Name,
}

impl Command<Roster> for Battle {
    fn execute(&self, roster: &mut Roster, bus: &mut Bus) -> Result<(), Problem> {
        let [first, second] = roster.find_pair([&self.first, &self.second])?;
        let (a, b) = (roster[first].strength, roster[second].strength);
        let result = match (a.cmp(&b), a.min(b)) {
            (Ordering::Equal, Strength::DEAD) => BattleResult::BothDead,
            (_, Strength::DEAD) => BattleResult::OneDead,
            (Ordering::Equal, _) => BattleResult::Annihilation,
            _ => BattleResult::Defeat,
        };
        let (first_strength, second_strength) = (a - b, b - a);
        roster.set_strength(first, first_strength);
        roster.set_strength(second, second_strength);
        bus.emit(|| Fought {
            first: &roster[first].name,
            second: &roster[second].name,
            first_strength,
            second_strength,
            result,
        });
        Ok(())
    }
}

#[typetag::serde(name = "warriors.battle")]
impl Order for Battle {}

impl Display for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Battle {} {}", self.first, self.second)
    }
}

#[derive(Serialize, Deserialize)]
struct Status;

impl Command<Roster> for Status {
    fn execute(&self, roster: &mut Roster, bus: &mut Bus) -> Result<(), Problem> {
        bus.emit(|| Listed::of(roster));
        Ok(())
    }
}

#[typetag::serde(name = "warriors.status")]
impl Order for Status {}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Status")
    }
}
