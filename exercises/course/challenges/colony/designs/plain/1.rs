//! An ant farm that is played with typed commands.

const STARTING_ANTS: u64 = 3;
const FOOD_PER_ANT: u64 = 2;
const HATCH_COST: u64 = 2;
const HARVEST_FOOD: u64 = 8;
const NURSERY_ANTS: u64 = 3;

#[derive(Default)]
struct Stats {
    food: u64,
    hatched: u64,
    lost: u64,
}

impl Stats {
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

#[derive(Default)]
struct Medals {
    won: Vec<&'static str>,
    hatched_since_loss: u64,
    lost_a_raid: bool,
}

impl Medals {
    /// Gives a medal and returns its message, unless the medal is already won.
    fn award(&mut self, medal: &'static str) -> Option<String> {
        if self.won.contains(&medal) {
            return None;
        }
        self.won.push(medal);
        Some(format!("medals: won {medal}"))
    }

    fn count_gather(&mut self, food: u64) -> Option<String> {
        if food >= HARVEST_FOOD { self.award("harvest") } else { None }
    }

    fn count_hatch(&mut self) -> Option<String> {
        self.hatched_since_loss += 1;
        if self.hatched_since_loss == NURSERY_ANTS { self.award("nursery") } else { None }
    }

    fn count_loss(&mut self, ants: u64) {
        if ants > 0 {
            self.hatched_since_loss = 0;
        }
    }

    fn count_won_raid(&mut self) -> Option<String> {
        if self.lost_a_raid { self.award("revenge") } else { None }
    }

    fn summary(&self) -> String {
        let list = if self.won.is_empty() { "none".to_string() } else { self.won.join(", ") };
        format!("medals: {list}")
    }
}

#[derive(Default)]
struct Colony {
    ants: u64,
    food: u64,
    stats: Option<Stats>,
    alarm: Option<Alarm>,
    medals: Option<Medals>,
    messages: Vec<String>,
}

impl Colony {
    fn gather(&mut self) -> String {
        let food = FOOD_PER_ANT * self.ants;
        self.food += food;
        self.count_food(food);
        if let Some(medals) = &mut self.medals {
            self.messages.extend(medals.count_gather(food));
        }
        format!("gathered {food} food")
    }

    fn hatch(&mut self) -> Result<String, String> {
        self.food = self.food.checked_sub(HATCH_COST).ok_or("too little food")?;
        self.ants += 1;
        if let Some(stats) = &mut self.stats {
            stats.hatched += 1;
        }
        if let Some(medals) = &mut self.medals {
            self.messages.extend(medals.count_hatch());
        }
        Ok("hatched an ant".to_string())
    }

    fn feed(&mut self) -> String {
        let starved = self.ants.saturating_sub(self.food);
        self.ants -= starved;
        self.food -= self.ants;
        self.count_loss(starved);
        format!("fed {}, starved {starved}", self.ants)
    }

    fn raid(&mut self, guards: u64) -> String {
        if self.ants > guards {
            self.food += guards;
            self.count_food(guards);
            if let Some(medals) = &mut self.medals {
                self.messages.extend(medals.count_won_raid());
            }
            return format!("raid won, took {guards} food");
        }
        let killed = self.ants / 2;
        self.ants -= killed;
        self.count_loss(killed);
        if let Some(medals) = &mut self.medals {
            medals.lost_a_raid = true;
        }
        format!("raid lost, killed {killed}")
    }

    fn count_food(&mut self, food: u64) {
        if let Some(stats) = &mut self.stats {
            stats.food += food;
        }
    }

    fn count_loss(&mut self, ants: u64) {
        if let Some(stats) = &mut self.stats {
            stats.lost += ants;
        }
        if let Some(alarm) = &mut self.alarm {
            self.messages.extend(alarm.count_loss(ants));
        }
        if let Some(medals) = &mut self.medals {
            medals.count_loss(ants);
        }
    }

    fn watch(&mut self, name: &str, settings: &[&str]) -> Result<String, String> {
        match (name, settings) {
            ("stats", []) => self.stats = Some(Stats::default()),
            ("alarm", [n]) => self.alarm = Some(Alarm { limit: number(n)?, lost: 0, rings: 0 }),
            ("medals", []) => self.medals = Some(Medals::default()),
            _ => return Err("unknown watcher".to_string()),
        }
        Ok(format!("{name} is on"))
    }

    fn unwatch(&mut self, name: &str) -> Result<String, String> {
        let summary = match name {
            "stats" => self.stats.take().map(|stats| stats.summary()),
            "alarm" => self.alarm.take().map(|alarm| alarm.summary()),
            "medals" => self.medals.take().map(|medals| medals.summary()),
            _ => None,
        };
        summary.ok_or(format!("{name} is not on"))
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
