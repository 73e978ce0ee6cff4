//! Warriors and squads that fight battles.

use std::collections::BTreeMap;

enum Kind {
    Soldier,
    Knight,
    Archer,
}

struct Warrior {
    name: String,
    kind: Kind,
    health: u64,
}

impl Warrior {
    fn new(name: &str, kind: &str, health: &str) -> Result<Warrior, String> {
        let kind = match kind {
            "soldier" => Kind::Soldier,
            "knight" => Kind::Knight,
            "archer" => Kind::Archer,
            _ => return Err("unknown kind".to_string()),
        };
        Ok(Warrior { name: name.to_string(), kind, health: parse_number(health)? })
    }

    fn strength(&self) -> u64 {
        match self.kind {
            Kind::Soldier | Kind::Knight => self.health,
            Kind::Archer => 2 * self.health,
        }
    }

    fn take_hit(&mut self, damage: u64) {
        let wound = match self.kind {
            Kind::Soldier | Kind::Archer => damage,
            Kind::Knight => damage.saturating_sub(2),
        };
        self.health = self.health.saturating_sub(wound);
    }

    fn describe(&self) -> String {
        let kind = match self.kind {
            Kind::Soldier => "soldier",
            Kind::Knight => "knight",
            Kind::Archer => "archer",
        };
        format!("{}: {kind}, strength {}\n", self.name, self.strength())
    }
}

#[derive(Default)]
struct Camp {
    warriors: BTreeMap<String, Warrior>,
    squads: BTreeMap<String, Vec<Warrior>>,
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
            _ if self.strength(name).is_ok() => Err("name in use".to_string()),
            ("hire", [kind, health]) => self.hire(name, kind, health),
            ("muster", [kind, rest @ ..]) if !rest.is_empty() => self.muster(name, kind, rest),
            ("form", ["squad", rest @ ..]) if !rest.is_empty() => self.form_squad(name, rest),
            ("form", [_, _, ..]) => Err("unknown kind".to_string()),
            _ => Err("unknown command".to_string()),
        }
    }

    fn hire(&mut self, name: &str, kind: &str, health: &str) -> Result<String, String> {
        self.warriors.insert(name.to_string(), Warrior::new(name, kind, health)?);
        Ok(String::new())
    }

    fn muster(&mut self, name: &str, kind: &str, healths: &[&str]) -> Result<String, String> {
        let mut members = Vec::new();
        for (number, health) in (1..).zip(healths) {
            members.push(Warrior::new(&format!("{name}{number}"), kind, health)?);
        }
        self.squads.insert(name.to_string(), members);
        Ok(String::new())
    }

    fn form_squad(&mut self, name: &str, names: &[&str]) -> Result<String, String> {
        let found = self.warriors.keys().filter(|key| names.contains(&key.as_str()));
        if found.count() != names.len() {
            return Err("bad members".to_string());
        }
        let members = names.iter().filter_map(|member| self.warriors.remove(*member)).collect();
        self.squads.insert(name.to_string(), members);
        Ok(String::new())
    }

    fn strength(&self, name: &str) -> Result<u64, String> {
        if let Some(members) = self.squads.get(name) {
            return Ok(members.iter().map(Warrior::strength).sum());
        }
        Ok(self.warriors.get(name).ok_or("unknown unit")?.strength())
    }

    fn show(&self, name: &str) -> Result<String, String> {
        if let Some(members) = self.squads.get(name) {
            let lines: String = members.iter().map(|it| format!("  {}", it.describe())).collect();
            return Ok(format!("{name}: squad, strength {}\n{lines}", self.strength(name)?));
        }
        Ok(self.warriors.get(name).ok_or("unknown unit")?.describe())
    }

    fn hit(&mut self, name: &str, damage: u64) -> Result<String, String> {
        let target = match self.squads.get_mut(name) {
            Some(members) => members.iter_mut().find(|member| member.strength() > 0),
            None => self.warriors.get_mut(name),
        };
        if let Some(warrior) = target {
            warrior.take_hit(damage);
        }
        Ok(format!("{name} has strength {}\n", self.strength(name)?))
    }

    fn battle(&mut self, first: &str, second: &str) -> Result<String, String> {
        let (first_strength, second_strength) = (self.strength(first)?, self.strength(second)?);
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
