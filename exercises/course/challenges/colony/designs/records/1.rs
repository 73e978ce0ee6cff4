//! An ant farm in which the rules call one struct that keeps all the records.

const STARTING_ANTS: u64 = 2;
const FOOD_PER_ANT: u64 = 2;
const HATCH_COST: u64 = 2;
const HARVEST_FOOD: u64 = 8;
const NURSERY_ANTS: u64 = 3;

/// Everything that the reports need to know about the past of one hill.
#[derive(Default)]
struct Records {
    gathered: u64,
    hatched: u64,
    raids_won: u64,
    raids_lost: u64,
    killed: u64,
    starved: u64,
    medals: Vec<&'static str>,
    hatched_since_loss: u64,
    was_robbed: bool,
}

impl Records {
    fn on_gathered(&mut self, food: u64) {
        self.gathered += food;
        if food >= HARVEST_FOOD {
            self.award("harvest");
        }
    }

    fn on_hatched(&mut self) {
        self.hatched += 1;
        self.hatched_since_loss += 1;
        if self.hatched_since_loss == NURSERY_ANTS {
            self.award("nursery");
        }
    }

    fn on_starved(&mut self, ants: u64) {
        self.starved += ants;
        self.hatched_since_loss = 0;
    }

    fn on_raid_won(&mut self) {
        self.raids_won += 1;
        if self.was_robbed {
            self.award("revenge");
        }
    }

    fn on_raid_lost(&mut self) {
        self.raids_lost += 1;
        self.killed += 1;
        self.hatched_since_loss = 0;
    }

    fn on_robbed(&mut self) {
        self.killed += 1;
        self.hatched_since_loss = 0;
        self.was_robbed = true;
    }

    fn report(&self, topic: &str) -> Result<String, String> {
        match topic {
            "stats" => Ok(self.stats_report()),
            "medals" => Ok(self.medals_report()),
            _ => Err(format!("unknown report {topic}")),
        }
    }

    fn stats_report(&self) -> String {
        format!(
            "gathered {}, hatched {}, raids won {}, raids lost {}, killed {}, starved {}",
            self.gathered, self.hatched, self.raids_won, self.raids_lost, self.killed, self.starved
        )
    }

    /// Gives a medal, unless the hill already has it.
    fn award(&mut self, medal: &'static str) {
        if !self.medals.contains(&medal) {
            self.medals.push(medal);
        }
    }

    fn medals_report(&self) -> String {
        if self.medals.is_empty() { "no medals".to_string() } else { self.medals.join(", ") }
    }
}

#[derive(Default)]
struct Hill {
    name: String,
    ants: u64,
    food: u64,
    records: Records,
}

impl Hill {
    fn new(name: &str) -> Hill {
        Hill { name: name.to_string(), ants: STARTING_ANTS, ..Hill::default() }
    }

    fn check_standing(&self) -> Result<(), String> {
        if self.ants == 0 { Err(format!("{} has fallen", self.name)) } else { Ok(()) }
    }

    fn gather(&mut self) -> Result<String, String> {
        self.check_standing()?;
        let food = FOOD_PER_ANT * self.ants;
        self.food += food;
        self.records.on_gathered(food);
        Ok(format!("{} gathers {food} food", self.name))
    }

    fn hatch(&mut self) -> Result<String, String> {
        self.check_standing()?;
        if self.food < HATCH_COST {
            return Err(format!("{} has too little food", self.name));
        }
        self.food -= HATCH_COST;
        self.ants += 1;
        self.records.on_hatched();
        Ok(format!("{} hatches an ant", self.name))
    }

    fn feed(&mut self) -> Result<String, String> {
        self.check_standing()?;
        let fed = self.ants.min(self.food);
        let starved = self.ants - fed;
        self.food -= fed;
        self.ants = fed;
        if starved > 0 {
            self.records.on_starved(starved);
        }
        Ok(format!("{}: fed {fed}, starved {starved}", self.name))
    }

    fn raid(&mut self, target: &mut Hill) -> Result<String, String> {
        self.check_standing()?;
        target.check_standing()?;
        if self.ants <= target.ants {
            self.ants -= 1;
            self.records.on_raid_lost();
            return Ok(format!("{} loses the raid on {}", self.name, target.name));
        }
        let food = target.food;
        self.food += food;
        target.food = 0;
        target.ants -= 1;
        self.records.on_raid_won();
        target.records.on_robbed();
        Ok(format!("{} robs {} of {food} food", self.name, target.name))
    }

    fn show(&self) -> String {
        format!("{}: ants {}, food {}", self.name, self.ants, self.food)
    }
}

fn position(hills: &[Hill], name: &str) -> Result<usize, String> {
    hills.iter().position(|hill| hill.name == name).ok_or(format!("unknown hill {name}"))
}

fn find<'a>(hills: &'a mut [Hill], name: &str) -> Result<&'a mut Hill, String> {
    hills.iter_mut().find(|hill| hill.name == name).ok_or(format!("unknown hill {name}"))
}

fn found(hills: &mut Vec<Hill>, name: &str) -> Result<String, String> {
    if find(hills, name).is_ok() {
        return Err(format!("{name} already exists"));
    }
    hills.push(Hill::new(name));
    Ok(format!("{name} is founded"))
}

fn start_raid(hills: &mut [Hill], raider: &str, target: &str) -> Result<String, String> {
    let indexes = [position(hills, raider)?, position(hills, target)?];
    // This borrows two hills at once. It fails if the two indexes are equal.
    match hills.get_disjoint_mut(indexes) {
        Ok([raider, target]) => raider.raid(target),
        Err(_) => Err(format!("{raider} cannot raid itself")),
    }
}

fn execute(hills: &mut Vec<Hill>, line: &str) -> Result<String, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words.as_slice() {
        ["found", name] => found(hills, name),
        ["gather", name] => find(hills, name)?.gather(),
        ["hatch", name] => find(hills, name)?.hatch(),
        ["feed", name] => find(hills, name)?.feed(),
        ["raid", raider, target] => start_raid(hills, raider, target),
        ["show", name] => Ok(find(hills, name)?.show()),
        ["report", topic, name] => find(hills, name)?.records.report(topic),
        _ => Err("unknown command".to_string()),
    }
}

pub fn run(input: &str) -> String {
    let mut hills = Vec::new();
    let mut output = String::new();
    for line in input.lines().filter(|line| !line.trim().is_empty()) {
        match execute(&mut hills, line) {
            Ok(text) => output += &format!("{text}\n"),
            Err(reason) => output += &format!("error: {reason}\n"),
        }
    }
    output
}
