//! An ant farm in which each hill sends events to its observers.

const STARTING_ANTS: u64 = 2;
const FOOD_PER_ANT: u64 = 2;
const HATCH_COST: u64 = 2;

/// Something that has happened to a hill.
#[derive(Clone, Copy)]
enum Event {
    /// Holds the amount of food.
    Gathered(u64),
    Hatched,
    /// Holds the number of ants, which is at least 1.
    Starved(u64),
    RaidWon,
    RaidLost,
    Robbed,
}

/// Watches one hill, and writes one report about it.
trait Observer {
    fn notify(&mut self, event: Event);
    fn report(&self) -> String;
}

/// Each observer is stored with the topic of its report.
type Observers = Vec<(&'static str, Box<dyn Observer>)>;

#[derive(Default)]
struct Statistics {
    gathered: u64,
    hatched: u64,
    raids_won: u64,
    raids_lost: u64,
    killed: u64,
    starved: u64,
}

impl Observer for Statistics {
    fn notify(&mut self, event: Event) {
        match event {
            Event::Gathered(food) => self.gathered += food,
            Event::Hatched => self.hatched += 1,
            Event::Starved(ants) => self.starved += ants,
            Event::RaidWon => self.raids_won += 1,
            Event::RaidLost => {
                self.raids_lost += 1;
                self.killed += 1;
            }
            Event::Robbed => self.killed += 1,
        }
    }

    fn report(&self) -> String {
        format!(
            "gathered {}, hatched {}, raids won {}, raids lost {}, killed {}, starved {}",
            self.gathered, self.hatched, self.raids_won, self.raids_lost, self.killed, self.starved
        )
    }
}

/// Creates the observers for a new hill.
fn new_observers() -> Observers {
    vec![("stats", Box::new(Statistics::default()))]
}

struct Hill {
    name: String,
    ants: u64,
    food: u64,
    observers: Observers,
}

impl Hill {
    fn new(name: &str) -> Hill {
        Hill { name: name.to_string(), ants: STARTING_ANTS, food: 0, observers: new_observers() }
    }

    fn emit(&mut self, event: Event) {
        for (_, observer) in &mut self.observers {
            observer.notify(event);
        }
    }

    fn check_standing(&self) -> Result<(), String> {
        if self.ants == 0 { Err(format!("{} has fallen", self.name)) } else { Ok(()) }
    }

    fn gather(&mut self) -> Result<String, String> {
        self.check_standing()?;
        let food = FOOD_PER_ANT * self.ants;
        self.food += food;
        self.emit(Event::Gathered(food));
        Ok(format!("{} gathers {food} food", self.name))
    }

    fn hatch(&mut self) -> Result<String, String> {
        self.check_standing()?;
        if self.food < HATCH_COST {
            return Err(format!("{} has too little food", self.name));
        }
        self.food -= HATCH_COST;
        self.ants += 1;
        self.emit(Event::Hatched);
        Ok(format!("{} hatches an ant", self.name))
    }

    fn feed(&mut self) -> Result<String, String> {
        self.check_standing()?;
        let fed = self.ants.min(self.food);
        let starved = self.ants - fed;
        self.food -= fed;
        self.ants = fed;
        if starved > 0 {
            self.emit(Event::Starved(starved));
        }
        Ok(format!("{}: fed {fed}, starved {starved}", self.name))
    }

    fn raid(&mut self, target: &mut Hill) -> Result<String, String> {
        self.check_standing()?;
        target.check_standing()?;
        if self.ants <= target.ants {
            self.ants -= 1;
            self.emit(Event::RaidLost);
            return Ok(format!("{} loses the raid on {}", self.name, target.name));
        }
        let food = target.food;
        self.food += food;
        target.food = 0;
        target.ants -= 1;
        self.emit(Event::RaidWon);
        target.emit(Event::Robbed);
        Ok(format!("{} robs {} of {food} food", self.name, target.name))
    }

    fn show(&self) -> String {
        format!("{}: ants {}, food {}", self.name, self.ants, self.food)
    }

    fn report(&self, topic: &str) -> Result<String, String> {
        match self.observers.iter().find(|(name, _)| *name == topic) {
            Some((_, observer)) => Ok(observer.report()),
            None => Err(format!("unknown report {topic}")),
        }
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
        ["report", topic, name] => find(hills, name)?.report(topic),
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
