//! Warriors and squads that fight battles.

use std::collections::BTreeMap;

enum Kind {
    Soldier,
    Knight,
    Archer,
    Guard,
    Berserker,
    Wizard,
}

struct Warrior {
    name: String,
    kind: Kind,
    health: u64,
    first_health: u64,
    shield: u64,
}

impl Warrior {
    fn new(name: &str, kind: &str, health: &str) -> Result<Warrior, String> {
        let kind = match kind {
            "soldier" => Kind::Soldier,
            "knight" => Kind::Knight,
            "archer" => Kind::Archer,
            "guard" => Kind::Guard,
            "berserker" => Kind::Berserker,
            "wizard" => Kind::Wizard,
            _ => return Err("unknown kind".to_string()),
        };
        let health = parse_number(health)?;
        let shield = if matches!(kind, Kind::Guard) { 5 } else { 0 };
        Ok(Warrior { name: name.to_string(), kind, health, first_health: health, shield })
    }

    fn strength(&self) -> u64 {
        match self.kind {
            _ if self.health == 0 => 0,
            Kind::Soldier | Kind::Knight | Kind::Guard => self.health,
            Kind::Archer => 2 * self.health,
            Kind::Berserker => self.health + 2 * (self.first_health - self.health),
            Kind::Wizard => 12,
        }
    }

    fn shots(&self) -> u64 {
        match self.kind {
            Kind::Archer => self.health,
            Kind::Wizard if self.health > 0 => 8,
            _ => 0,
        }
    }

    fn take_hit(&mut self, damage: u64) {
        let wound = match self.kind {
            Kind::Soldier | Kind::Archer | Kind::Berserker | Kind::Wizard => damage,
            Kind::Knight => damage.saturating_sub(2),
            Kind::Guard => {
                let blocked = damage.min(self.shield);
                self.shield -= blocked;
                damage - blocked
            }
        };
        self.health = self.health.saturating_sub(wound);
    }

    fn describe(&self) -> String {
        let kind = match self.kind {
            Kind::Soldier => "soldier",
            Kind::Knight => "knight",
            Kind::Archer => "archer",
            Kind::Guard => "guard",
            Kind::Berserker => "berserker",
            Kind::Wizard => "wizard",
        };
        format!("{}: {kind}, strength {}\n", self.name, self.strength())
    }
}

/// A member of an army or of a wall.
enum Member {
    Warrior(Warrior),
    Squad(String, Vec<Warrior>),
    Group(Group),
}

impl Member {
    fn strength(&self) -> u64 {
        match self {
            Member::Warrior(warrior) => warrior.strength(),
            Member::Squad(_, members) => squad_strength(members),
            Member::Group(group) => group.strength(),
        }
    }

    fn shots(&self) -> u64 {
        match self {
            Member::Warrior(warrior) => warrior.shots(),
            Member::Squad(_, members) => squad_shots(members),
            Member::Group(group) => group.shots(),
        }
    }

    fn take_hit(&mut self, damage: u64) {
        match self {
            Member::Warrior(warrior) => warrior.take_hit(damage),
            Member::Squad(_, members) => hit_squad(members, damage),
            Member::Group(group) => group.take_hit(damage),
        }
    }

    fn describe(&self) -> String {
        match self {
            Member::Warrior(warrior) => warrior.describe(),
            Member::Squad(name, members) => describe_squad(name, members),
            Member::Group(group) => group.describe(),
        }
    }
}

enum GroupKind {
    Army,
    Wall,
}

struct Group {
    name: String,
    kind: GroupKind,
    members: Vec<Member>,
}

impl Group {
    fn strength(&self) -> u64 {
        let strengths = self.members.iter().map(Member::strength);
        match self.kind {
            GroupKind::Army => strengths.sum(),
            GroupKind::Wall => strengths.max().unwrap_or(0),
        }
    }

    fn shots(&self) -> u64 {
        self.members.iter().map(Member::shots).sum()
    }

    fn take_hit(&mut self, damage: u64) {
        match self.kind {
            GroupKind::Army => hit_army(&mut self.members, damage),
            GroupKind::Wall => hit_wall(&mut self.members, damage),
        }
    }

    fn describe(&self) -> String {
        let kind = match self.kind {
            GroupKind::Army => "army",
            GroupKind::Wall => "wall",
        };
        let mut text = format!("{}: {kind}, strength {}\n", self.name, self.strength());
        for member in &self.members {
            text.extend(member.describe().lines().map(|line| format!("  {line}\n")));
        }
        text
    }
}

fn hit_army(members: &mut [Member], damage: u64) {
    // Of equal members, `max_by_key` returns the last one, so the search runs backwards.
    if let Some(member) = members.iter_mut().rev().max_by_key(|member| member.strength()) {
        member.take_hit(damage);
    }
}

fn hit_wall(members: &mut [Member], damage: u64) {
    let living = members.iter().filter(|member| member.strength() > 0).count();
    let share = damage.checked_div(living as u64).unwrap_or(0);
    for member in members.iter_mut() {
        member.take_hit(share);
    }
}

fn squad_strength(members: &[Warrior]) -> u64 {
    members.iter().map(Warrior::strength).sum()
}

fn squad_shots(members: &[Warrior]) -> u64 {
    members.iter().map(Warrior::shots).sum()
}

fn hit_squad(members: &mut [Warrior], damage: u64) {
    if let Some(member) = members.iter_mut().find(|member| member.strength() > 0) {
        member.take_hit(damage);
    }
}

fn describe_squad(name: &str, members: &[Warrior]) -> String {
    let lines: String = members.iter().map(|it| format!("  {}", it.describe())).collect();
    format!("{name}: squad, strength {}\n{lines}", squad_strength(members))
}

#[derive(Default)]
struct Camp {
    warriors: BTreeMap<String, Warrior>,
    squads: BTreeMap<String, Vec<Warrior>>,
    groups: BTreeMap<String, Group>,
}

impl Camp {
    fn respond(&mut self, words: &[&str]) -> Result<String, String> {
        match words {
            [] => Ok(String::new()),
            [verb @ ("hire" | "muster" | "form"), name, rest @ ..] => self.add(verb, name, rest),
            ["show", name] => self.show(name),
            ["hit", name, damage] => self.hit(name, parse_number(damage)?),
            ["battle", first, second] if first != second => self.battle(first, second),
            ["volley", from, to] if from != to => self.hit(to, self.shots(from)?),
            _ => Err("unknown command".to_string()),
        }
    }

    fn add(&mut self, verb: &str, name: &str, words: &[&str]) -> Result<String, String> {
        match (verb, words) {
            _ if self.strength(name).is_ok() => Err("name in use".to_string()),
            ("hire", [kind, health]) => self.hire(name, kind, health),
            ("muster", [kind, rest @ ..]) if !rest.is_empty() => self.muster(name, kind, rest),
            ("form", ["squad", rest @ ..]) if !rest.is_empty() => self.form_squad(name, rest),
            ("form", ["army", rest @ ..]) if !rest.is_empty() => {
                self.form_group(name, GroupKind::Army, rest)
            }
            ("form", ["wall", rest @ ..]) if !rest.is_empty() => {
                self.form_group(name, GroupKind::Wall, rest)
            }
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

    fn form_group(
        &mut self,
        name: &str,
        kind: GroupKind,
        names: &[&str],
    ) -> Result<String, String> {
        let keys = self.warriors.keys().chain(self.squads.keys()).chain(self.groups.keys());
        if keys.filter(|key| names.contains(&key.as_str())).count() != names.len() {
            return Err("bad members".to_string());
        }
        let members = names.iter().filter_map(|member| self.take_member(member)).collect();
        self.groups.insert(name.to_string(), Group { name: name.to_string(), kind, members });
        Ok(String::new())
    }

    fn take_member(&mut self, name: &str) -> Option<Member> {
        if let Some(group) = self.groups.remove(name) {
            return Some(Member::Group(group));
        }
        if let Some(members) = self.squads.remove(name) {
            return Some(Member::Squad(name.to_string(), members));
        }
        self.warriors.remove(name).map(Member::Warrior)
    }

    fn strength(&self, name: &str) -> Result<u64, String> {
        if let Some(group) = self.groups.get(name) {
            return Ok(group.strength());
        }
        if let Some(members) = self.squads.get(name) {
            return Ok(squad_strength(members));
        }
        Ok(self.warriors.get(name).ok_or("unknown unit")?.strength())
    }

    fn shots(&self, name: &str) -> Result<u64, String> {
        if let Some(group) = self.groups.get(name) {
            return Ok(group.shots());
        }
        if let Some(members) = self.squads.get(name) {
            return Ok(squad_shots(members));
        }
        Ok(self.warriors.get(name).ok_or("unknown unit")?.shots())
    }

    fn show(&self, name: &str) -> Result<String, String> {
        if let Some(group) = self.groups.get(name) {
            return Ok(group.describe());
        }
        if let Some(members) = self.squads.get(name) {
            return Ok(describe_squad(name, members));
        }
        Ok(self.warriors.get(name).ok_or("unknown unit")?.describe())
    }

    fn hit(&mut self, name: &str, damage: u64) -> Result<String, String> {
        if let Some(group) = self.groups.get_mut(name) {
            group.take_hit(damage);
        } else if let Some(members) = self.squads.get_mut(name) {
            hit_squad(members, damage);
        } else if let Some(warrior) = self.warriors.get_mut(name) {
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
