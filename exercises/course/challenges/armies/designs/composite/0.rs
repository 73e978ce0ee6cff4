//! Warriors and groups share one trait, and tables of creators build them from text.

use std::collections::BTreeMap;

/// Anything that can fight: one warrior, or a group.
trait Force {
    fn strength(&self) -> u64;

    fn take_hit(&mut self, damage: u64);

    /// A warrior has no members. A group has at least one.
    fn members(&self) -> &[Unit] {
        &[]
    }
}

/// A warrior or a group, with the words that `show` prints for it.
struct Unit {
    name: String,
    kind: String,
    force: Box<dyn Force>,
}

impl Unit {
    fn new(name: &str, kind: &str, force: Box<dyn Force>) -> Unit {
        Unit { name: name.to_string(), kind: kind.to_string(), force }
    }

    fn describe(&self) -> String {
        let mut text =
            format!("{}: {}, strength {}\n", self.name, self.kind, self.force.strength());
        for member in self.force.members() {
            text.extend(member.describe().lines().map(|line| format!("  {line}\n")));
        }
        text
    }
}

struct Soldier {
    health: u64,
}

impl Force for Soldier {
    fn strength(&self) -> u64 {
        self.health
    }

    fn take_hit(&mut self, damage: u64) {
        self.health = self.health.saturating_sub(damage);
    }
}

struct Knight {
    health: u64,
}

impl Force for Knight {
    fn strength(&self) -> u64 {
        self.health
    }

    fn take_hit(&mut self, damage: u64) {
        self.health = self.health.saturating_sub(damage.saturating_sub(2));
    }
}

struct Archer {
    health: u64,
}

impl Force for Archer {
    fn strength(&self) -> u64 {
        2 * self.health
    }

    fn take_hit(&mut self, damage: u64) {
        self.health = self.health.saturating_sub(damage);
    }
}

struct Squad {
    members: Vec<Unit>,
}

impl Force for Squad {
    fn strength(&self) -> u64 {
        self.members.iter().map(|member| member.force.strength()).sum()
    }

    fn take_hit(&mut self, damage: u64) {
        if let Some(member) = self.members.iter_mut().find(|member| member.force.strength() > 0) {
            member.force.take_hit(damage);
        }
    }

    fn members(&self) -> &[Unit] {
        &self.members
    }
}

/// A function that creates a warrior with the given health.
type WarriorCreator = fn(u64) -> Box<dyn Force>;

const WARRIOR_KINDS: &[(&str, WarriorCreator)] = &[
    ("soldier", |health| Box::new(Soldier { health })),
    ("knight", |health| Box::new(Knight { health })),
    ("archer", |health| Box::new(Archer { health })),
];

/// A function that takes the named units from the camp, and creates a group of them.
type GroupCreator = fn(&mut Camp, &[&str]) -> Result<Box<dyn Force>, String>;

const GROUP_KINDS: &[(&str, GroupCreator)] =
    &[("squad", |camp, names| Ok(Box::new(Squad { members: camp.take_warriors(names)? })))];

fn create_warrior(kind: &str, health: &str) -> Result<Box<dyn Force>, String> {
    let (_, create) = WARRIOR_KINDS.iter().find(|(word, _)| *word == kind).ok_or("unknown kind")?;
    Ok(create(parse_number(health)?))
}

fn create_group(kind: &str, camp: &mut Camp, names: &[&str]) -> Result<Box<dyn Force>, String> {
    let (_, create) = GROUP_KINDS.iter().find(|(word, _)| *word == kind).ok_or("unknown kind")?;
    create(camp, names)
}

#[derive(Default)]
struct Camp {
    /// The units that are not members of a group.
    units: BTreeMap<String, Unit>,
}

impl Camp {
    fn respond(&mut self, words: &[&str]) -> Result<String, String> {
        match words {
            [] => Ok(String::new()),
            [verb @ ("hire" | "muster" | "form"), name, rest @ ..] => self.add(verb, name, rest),
            ["show", name] => self.show(name),
            ["hit", name, damage] => self.hit(name, parse_number(damage)?),
            ["battle", first, second] if first != second => self.battle(first, second),
            _ => Err("unknown command".to_string()),
        }
    }

    fn add(&mut self, verb: &str, name: &str, words: &[&str]) -> Result<String, String> {
        match (verb, words) {
            _ if self.units.contains_key(name) => Err("name in use".to_string()),
            ("hire", [kind, health]) => self.hire(name, kind, health),
            ("muster", [kind, rest @ ..]) if !rest.is_empty() => self.muster(name, kind, rest),
            ("form", [kind, rest @ ..]) if !rest.is_empty() => self.form(name, kind, rest),
            _ => Err("unknown command".to_string()),
        }
    }

    fn hire(&mut self, name: &str, kind: &str, health: &str) -> Result<String, String> {
        self.insert(Unit::new(name, kind, create_warrior(kind, health)?));
        Ok(String::new())
    }

    fn muster(&mut self, name: &str, kind: &str, healths: &[&str]) -> Result<String, String> {
        let mut members = Vec::new();
        for (number, health) in (1..).zip(healths) {
            let warrior = create_warrior(kind, health)?;
            members.push(Unit::new(&format!("{name}{number}"), kind, warrior));
        }
        self.insert(Unit::new(name, "squad", Box::new(Squad { members })));
        Ok(String::new())
    }

    fn form(&mut self, name: &str, kind: &str, names: &[&str]) -> Result<String, String> {
        let group = create_group(kind, self, names)?;
        self.insert(Unit::new(name, kind, group));
        Ok(String::new())
    }

    fn insert(&mut self, unit: Unit) {
        self.units.insert(unit.name.clone(), unit);
    }

    fn find(&self, name: &str) -> Result<&Unit, String> {
        self.units.get(name).ok_or("unknown unit".to_string())
    }

    /// Removes all the named units from the camp, or none of them.
    fn take(&mut self, names: &[&str]) -> Result<Vec<Unit>, String> {
        let found = self.units.keys().filter(|key| names.contains(&key.as_str()));
        if found.count() != names.len() {
            return Err("bad members".to_string());
        }
        Ok(names.iter().filter_map(|name| self.units.remove(*name)).collect())
    }

    fn take_warriors(&mut self, names: &[&str]) -> Result<Vec<Unit>, String> {
        let mut units = names.iter().filter_map(|name| self.units.get(*name));
        if units.any(|unit| !unit.force.members().is_empty()) {
            return Err("bad members".to_string());
        }
        self.take(names)
    }

    fn show(&self, name: &str) -> Result<String, String> {
        Ok(self.find(name)?.describe())
    }

    fn hit(&mut self, name: &str, damage: u64) -> Result<String, String> {
        let unit = self.units.get_mut(name).ok_or("unknown unit")?;
        unit.force.take_hit(damage);
        Ok(format!("{name} has strength {}\n", unit.force.strength()))
    }

    fn battle(&mut self, first: &str, second: &str) -> Result<String, String> {
        let first_strength = self.find(first)?.force.strength();
        let second_strength = self.find(second)?.force.strength();
        Ok(self.hit(first, second_strength)? + &self.hit(second, first_strength)?)
    }
}

fn parse_number(word: &str) -> Result<u64, String> {
    word.parse().ok().filter(|number| (1..=100).contains(number)).ok_or("bad number".to_string())
}

pub fn run(input: &str) -> String {
    let mut camp = Camp::default();
    let mut output = String::new();
    for line in input.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        output += &camp.respond(&words).unwrap_or_else(|message| format!("error: {message}\n"));
    }
    output
}
