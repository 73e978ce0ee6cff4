//! An ant farm in which the watchers are the variants of an enum.

use std::collections::BTreeMap;

const STARTING_ANTS: u64 = 3;
const FOOD_PER_ANT: u64 = 2;
const HATCH_COST: u64 = 2;

/// Something that has happened to the colony.
#[derive(Clone, Copy)]
enum Event {
    Gathered { food: u64 },
    Hatched,
    Fed { starved: u64 },
    RaidWon { food: u64 },
    RaidLost { killed: u64 },
}

impl Event {
    fn food_gained(self) -> u64 {
        match self {
            Event::Gathered { food } | Event::RaidWon { food } => food,
            _ => 0,
        }
    }

    fn ants_lost(self) -> u64 {
        match self {
            Event::Fed { starved } => starved,
            Event::RaidLost { killed } => killed,
            _ => 0,
        }
    }
}

#[derive(Default)]
struct Stats {
    food: u64,
    hatched: u64,
    lost: u64,
}

impl Stats {
    fn notify(&mut self, event: Event) -> Option<String> {
        self.food += event.food_gained();
        self.lost += event.ants_lost();
        if let Event::Hatched = event {
            self.hatched += 1;
        }
        None
    }

    fn summary(&self) -> String {
        format!("stats: food {}, hatched {}, lost {}", self.food, self.hatched, self.lost)
    }
}

struct Alarm {
    limit: u64,
    lost: u64,
    rings: u64,
}

impl Alarm {
    fn count_loss(&mut self, ants: u64) -> Option<String> {
        self.lost += ants;
        if ants == 0 || self.lost < self.limit {
            return None;
        }
        let message = format!("alarm: lost {}", self.lost);
        self.lost = 0;
        self.rings += 1;
        Some(message)
    }

    fn summary(&self) -> String {
        format!("alarm: rings {}", self.rings)
    }
}

/// A watcher that is on, with its own counts.
enum Watcher {
    Stats(Stats),
    Alarm(Alarm),
}

impl Watcher {
    fn parse(name: &str, settings: &[&str]) -> Result<Watcher, String> {
        match (name, settings) {
            ("stats", []) => Ok(Watcher::Stats(Stats::default())),
            ("alarm", [n]) => Ok(Watcher::Alarm(Alarm { limit: number(n)?, lost: 0, rings: 0 })),
            _ => Err("unknown watcher".to_string()),
        }
    }

    /// Reacts to an event, and may return a message for the player.
    fn notify(&mut self, event: Event) -> Option<String> {
        match self {
            Watcher::Stats(stats) => stats.notify(event),
            Watcher::Alarm(alarm) => alarm.count_loss(event.ants_lost()),
        }
    }

    fn summary(&self) -> String {
        match self {
            Watcher::Stats(stats) => stats.summary(),
            Watcher::Alarm(alarm) => alarm.summary(),
        }
    }
}

#[derive(Default)]
struct Colony {
    ants: u64,
    food: u64,
    /// The watchers that are on. A `BTreeMap` keeps their names in alphabetical order.
    watchers: BTreeMap<String, Watcher>,
    messages: Vec<String>,
}

impl Colony {
    fn gather(&mut self) -> String {
        let food = FOOD_PER_ANT * self.ants;
        self.food += food;
        self.emit(Event::Gathered { food });
        format!("gathered {food} food")
    }

    fn hatch(&mut self) -> Result<String, String> {
        self.food = self.food.checked_sub(HATCH_COST).ok_or("too little food")?;
        self.ants += 1;
        self.emit(Event::Hatched);
        Ok("hatched an ant".to_string())
    }

    fn feed(&mut self) -> String {
        let starved = self.ants.saturating_sub(self.food);
        self.ants -= starved;
        self.food -= self.ants;
        self.emit(Event::Fed { starved });
        format!("fed {}, starved {starved}", self.ants)
    }

    fn raid(&mut self, guards: u64) -> String {
        if self.ants > guards {
            self.food += guards;
            self.emit(Event::RaidWon { food: guards });
            return format!("raid won, took {guards} food");
        }
        let killed = self.ants / 2;
        self.ants -= killed;
        self.emit(Event::RaidLost { killed });
        format!("raid lost, killed {killed}")
    }

    fn emit(&mut self, event: Event) {
        for watcher in self.watchers.values_mut() {
            self.messages.extend(watcher.notify(event));
        }
    }

    fn watch(&mut self, name: &str, settings: &[&str]) -> Result<String, String> {
        self.watchers.insert(name.to_string(), Watcher::parse(name, settings)?);
        Ok(format!("{name} is on"))
    }

    fn unwatch(&mut self, name: &str) -> Result<String, String> {
        let watcher = self.watchers.remove(name).ok_or(format!("{name} is not on"))?;
        Ok(watcher.summary())
    }
}

fn number(word: &str) -> Result<u64, String> {
    word.parse().ok().filter(|&number| number > 0).ok_or(format!("bad number {word}"))
}

fn execute(colony: &mut Colony, line: &str) -> Result<String, String> {
    match line.split_whitespace().collect::<Vec<_>>().as_slice() {
        ["gather"] => Ok(colony.gather()),
        ["hatch"] => colony.hatch(),
        ["feed"] => Ok(colony.feed()),
        ["raid", guards] => Ok(colony.raid(number(guards)?)),
        ["watch", name, settings @ ..] => colony.watch(name, settings),
        ["unwatch", name] => colony.unwatch(name),
        _ => Err("unknown command".to_string()),
    }
}

pub fn run(input: &str) -> String {
    let mut colony = Colony { ants: STARTING_ANTS, ..Colony::default() };
    let mut output = Vec::new();
    for line in input.lines().filter(|line| !line.trim().is_empty()) {
        output.push(execute(&mut colony, line).unwrap_or_else(|reason| format!("error: {reason}")));
        output.append(&mut colony.messages);
    }
    output.join("\n")
}
