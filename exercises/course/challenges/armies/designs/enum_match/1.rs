//! Every kind of warrior and of group is a variant of one recursive enum.

use std::collections::BTreeMap;

/// Anything that can fight. The number in a warrior's variant is his health.
enum Force {
    Soldier(u64),
    Knight(u64),
    Archer(u64),
    Guard { health: u64, shield: u64 },
    Berserker { health: u64, first_health: u64 },
    Wizard(u64),
    Squad(Vec<Unit>),
}

impl Force {
    fn strength(&self) -> u64 {
        match self {
            Force::Soldier(health) | Force::Knight(health) | Force::Guard { health, .. } => *health,
            Force::Archer(health) => 2 * health,
            Force::Berserker { health: 0, .. } | Force::Wizard(0) => 0,
            Force::Berserker { health, first_health } => health + 2 * (first_health - health),
            Force::Wizard(_) => 12,
            Force::Squad(members) => total_strength(members),
        }
    }

    fn take_hit(&mut self, damage: u64) {
        match self {
            Force::Soldier(health) | Force::Archer(health) => wound(health, damage),
            Force::Knight(health) => wound(health, damage.saturating_sub(2)),
            Force::Guard { health, shield } => hit_guard(health, shield, damage),
            Force::Berserker { health, .. } | Force::Wizard(health) => wound(health, damage),
            Force::Squad(members) => hit_squad(members, damage),
        }
    }

    /// A warrior has no members. A group has at least one.
    fn members(&self) -> &[Unit] {
        match self {
            Force::Squad(members) => members,
            _ => &[],
        }
    }
}

fn wound(health: &mut u64, damage: u64) {
    *health = health.saturating_sub(damage);
}

fn hit_guard(health: &mut u64, shield: &mut u64, damage: u64) {
    let blocked = damage.min(*shield);
    *shield -= blocked;
    wound(health, damage - blocked);
}

fn total_strength(members: &[Unit]) -> u64 {
    members.iter().map(|member| member.force.strength()).sum()
}

fn hit_squad(members: &mut [Unit], damage: u64) {
    if let Some(member) = members.iter_mut().find(|member| member.force.strength() > 0) {
        member.force.take_hit(damage);
    }
}

/// A warrior or a group, with the words that `show` prints for it.
struct Unit {
    name: String,
    kind: String,
    force: Force,
}

impl Unit {
    fn new(name: &str, kind: &str, force: Force) -> Unit {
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

fn create_warrior(kind: &str, health: &str) -> Result<Force, String> {
    match kind {
        "soldier" => Ok(Force::Soldier(parse_number(health)?)),
        "knight" => Ok(Force::Knight(parse_number(health)?)),
        "archer" => Ok(Force::Archer(parse_number(health)?)),
        "guard" => Ok(Force::Guard { health: parse_number(health)?, shield: 5 }),
        "berserker" => {
            let health = parse_number(health)?;
            Ok(Force::Berserker { health, first_health: health })
        }
        "wizard" => Ok(Force::Wizard(parse_number(health)?)),
        _ => Err("unknown kind".to_string()),
    }
}

fn create_group(kind: &str, camp: &mut Camp, names: &[&str]) -> Result<Force, String> {
    match kind {
        "squad" => Ok(Force::Squad(camp.take_warriors(names)?)),
        _ => Err("unknown kind".to_string()),
    }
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
        self.insert(Unit::new(name, "squad", Force::Squad(members)));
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
