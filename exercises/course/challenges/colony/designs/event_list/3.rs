//! An ant farm that stores its events, and computes all output of the watchers from them.

use std::collections::BTreeMap;

const STARTING_ANTS: u64 = 3;
const FOOD_PER_ANT: u64 = 2;
const HATCH_COST: u64 = 2;
const HARVEST_FOOD: u64 = 8;
const NURSERY_ANTS: u64 = 3;

/// Something that has happened to the colony.
#[derive(Clone, Copy)]
enum Event {
    Gathered { food: u64 },
    Hatched,
    Fed { starved: u64 },
    RaidWon { food: u64 },
    RaidLost { killed: u64 },
    LimitSet { limit: u64 },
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

fn stats_summary(events: &[Event]) -> String {
    let food: u64 = events.iter().map(|event| event.food_gained()).sum();
    let hatched = events.iter().filter(|event| matches!(event, Event::Hatched)).count();
    let lost: u64 = events.iter().map(|event| event.ants_lost()).sum();
    format!("stats: food {food}, hatched {hatched}, lost {lost}")
}

/// Returns one item for each event: the count of lost ants, if the alarm rang.
fn rings(mut limit: u64, events: &[Event]) -> Vec<Option<u64>> {
    let mut lost = 0;
    let mut rings = Vec::new();
    for event in events {
        if let Event::LimitSet { limit: new_limit } = *event {
            limit = new_limit;
        }
        lost += event.ants_lost();
        let rang = event.ants_lost() > 0 && lost >= limit;
        rings.push(rang.then_some(lost));
        if rang {
            lost = 0;
        }
    }
    rings
}

fn alarm_message(limit: u64, events: &[Event]) -> Option<String> {
    let lost = rings(limit, events).pop().flatten()?;
    Some(format!("alarm: lost {lost}"))
}

fn alarm_summary(limit: u64, events: &[Event]) -> String {
    format!("alarm: rings {}", rings(limit, events).iter().flatten().count())
}

/// Returns the medals that the events have won, in the order of winning.
fn medals(events: &[Event]) -> Vec<&'static str> {
    let mut won = Vec::new();
    let mut hatched_since_loss = 0;
    let mut lost_a_raid = false;
    for &event in events {
        match event {
            Event::Hatched => hatched_since_loss += 1,
            Event::RaidLost { .. } => lost_a_raid = true,
            _ => {}
        }
        if event.ants_lost() > 0 {
            hatched_since_loss = 0;
        }
        let medal = match event {
            Event::Gathered { food } if food >= HARVEST_FOOD => "harvest",
            Event::Hatched if hatched_since_loss == NURSERY_ANTS => "nursery",
            Event::RaidWon { .. } if lost_a_raid => "revenge",
            _ => continue,
        };
        if !won.contains(&medal) {
            won.push(medal);
        }
    }
    won
}

/// Announces a medal if the earlier events had not won it yet.
fn medals_message(events: &[Event]) -> Option<String> {
    let (_, earlier) = events.split_last()?;
    medals(events).get(medals(earlier).len()).map(|medal| format!("medals: won {medal}"))
}

fn medals_summary(events: &[Event]) -> String {
    let won = medals(events);
    let list = if won.is_empty() { "none".to_string() } else { won.join(", ") };
    format!("medals: {list}")
}

/// Returns the food that counts for a goal, and the result if the goal is decided.
fn goal_progress(target: u64, actions: u64, events: &[Event]) -> (u64, Option<&'static str>) {
    let mut food = 0;
    let mut used = 0;
    for event in events.iter().filter(|event| !matches!(event, Event::LimitSet { .. })) {
        food += event.food_gained();
        used += 1;
        if food >= target {
            return (food, Some("reached"));
        }
        if used == actions {
            return (food, Some("missed"));
        }
    }
    (food, None)
}

/// Announces the result if the earlier events had not decided it yet.
fn goal_message(target: u64, actions: u64, events: &[Event]) -> Option<String> {
    let (_, earlier) = events.split_last()?;
    match (goal_progress(target, actions, earlier), goal_progress(target, actions, events)) {
        ((_, None), (_, Some(result))) => Some(format!("goal: {result}")),
        _ => None,
    }
}

fn goal_summary(target: u64, actions: u64, events: &[Event]) -> String {
    let (food, _) = goal_progress(target, actions, events);
    format!("goal: food {food} of {target}")
}

/// A kind of watcher, with its settings. It keeps no counts.
enum Watcher {
    Stats,
    Alarm { limit: u64 },
    Medals,
    Goal { target: u64, actions: u64 },
}

impl Watcher {
    fn parse(name: &str, settings: &[&str]) -> Result<Watcher, String> {
        match (name, settings) {
            ("stats", []) => Ok(Watcher::Stats),
            ("alarm", [n]) => Ok(Watcher::Alarm { limit: number(n)? }),
            ("medals", []) => Ok(Watcher::Medals),
            ("goal", [food, actions]) => {
                Ok(Watcher::Goal { target: number(food)?, actions: number(actions)? })
            }
            _ => Err("unknown watcher".to_string()),
        }
    }

    /// Returns the message about the last of the events, if there is one.
    fn message(&self, events: &[Event]) -> Option<String> {
        match *self {
            Watcher::Stats => None,
            Watcher::Alarm { limit } => alarm_message(limit, events),
            Watcher::Medals => medals_message(events),
            Watcher::Goal { target, actions } => goal_message(target, actions, events),
        }
    }

    fn summary(&self, events: &[Event]) -> String {
        match *self {
            Watcher::Stats => stats_summary(events),
            Watcher::Alarm { limit } => alarm_summary(limit, events),
            Watcher::Medals => medals_summary(events),
            Watcher::Goal { target, actions } => goal_summary(target, actions, events),
        }
    }
}

#[derive(Default)]
struct Colony {
    ants: u64,
    food: u64,
    /// Everything that has happened, oldest first.
    events: Vec<Event>,
    /// The watchers that are on, each with the index of its first event.
    /// A `BTreeMap` keeps their names in alphabetical order.
    watchers: BTreeMap<String, (Watcher, usize)>,
    messages: Vec<String>,
}

impl Colony {
    fn gather(&mut self) -> String {
        let food = FOOD_PER_ANT * self.ants;
        self.food += food;
        self.record(Event::Gathered { food });
        format!("gathered {food} food")
    }

    fn hatch(&mut self) -> Result<String, String> {
        self.food = self.food.checked_sub(HATCH_COST).ok_or("too little food")?;
        self.ants += 1;
        self.record(Event::Hatched);
        Ok("hatched an ant".to_string())
    }

    fn feed(&mut self) -> String {
        let starved = self.ants.saturating_sub(self.food);
        self.ants -= starved;
        self.food -= self.ants;
        self.record(Event::Fed { starved });
        format!("fed {}, starved {starved}", self.ants)
    }

    fn raid(&mut self, guards: u64) -> String {
        if self.ants > guards {
            self.food += guards;
            self.record(Event::RaidWon { food: guards });
            return format!("raid won, took {guards} food");
        }
        let killed = self.ants / 2;
        self.ants -= killed;
        self.record(Event::RaidLost { killed });
        format!("raid lost, killed {killed}")
    }

    fn record(&mut self, event: Event) {
        self.events.push(event);
        for (watcher, first) in self.watchers.values() {
            self.messages.extend(watcher.message(&self.events[*first..]));
        }
    }

    fn watch(&mut self, name: &str, settings: &[&str]) -> Result<String, String> {
        let watcher = Watcher::parse(name, settings)?;
        self.watchers.insert(name.to_string(), (watcher, self.events.len()));
        Ok(format!("{name} is on"))
    }

    fn unwatch(&mut self, name: &str) -> Result<String, String> {
        let (watcher, first) = self.watchers.remove(name).ok_or(format!("{name} is not on"))?;
        Ok(watcher.summary(&self.events[first..]))
    }

    fn set_limit(&mut self, limit: u64) -> Result<String, String> {
        if !self.watchers.contains_key("alarm") {
            return Err("alarm is not on".to_string());
        }
        // This is not an action, so the watchers are not asked for messages.
        self.events.push(Event::LimitSet { limit });
        Ok(format!("the limit is now {limit}"))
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
        ["limit", limit] => colony.set_limit(number(limit)?),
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
