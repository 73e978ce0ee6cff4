//! The pay machine of a car park, with one type for each tariff.

const HOUR: u32 = 60;
const DAY: u32 = 24 * HOUR;

/// The rules that differ from one tariff to another.
trait Tariff {
    /// Returns the longest stay, in hours.
    fn max_hours(&self) -> u32;
    /// Describes the price, for the sign.
    fn offer(&self) -> String;
    fn price(&self, minutes: u32) -> u32;
    fn lost_fee(&self) -> u32;

    /// Returns the usual price, unless a tariff has its own rule.
    fn charging_price(&self, units: u32) -> u32 {
        2 * units
    }
}

struct Standard;

impl Tariff for Standard {
    fn max_hours(&self) -> u32 {
        12
    }

    fn offer(&self) -> String {
        "$2 an hour".to_string()
    }

    fn price(&self, minutes: u32) -> u32 {
        2 * minutes.div_ceil(HOUR)
    }

    fn lost_fee(&self) -> u32 {
        25
    }
}

struct Shopper;

impl Tariff for Shopper {
    fn max_hours(&self) -> u32 {
        4
    }

    fn offer(&self) -> String {
        "90 minutes free, then $3 an hour".to_string()
    }

    fn price(&self, minutes: u32) -> u32 {
        3 * minutes.saturating_sub(90).div_ceil(HOUR)
    }

    fn lost_fee(&self) -> u32 {
        15
    }

    fn charging_price(&self, units: u32) -> u32 {
        2 * units.saturating_sub(5)
    }
}

struct Daily;

impl Tariff for Daily {
    fn max_hours(&self) -> u32 {
        72
    }

    fn offer(&self) -> String {
        "$10 a day".to_string()
    }

    fn price(&self, minutes: u32) -> u32 {
        10 * minutes.div_ceil(DAY)
    }

    fn lost_fee(&self) -> u32 {
        40
    }
}

struct Evening;

impl Tariff for Evening {
    fn max_hours(&self) -> u32 {
        8
    }

    fn offer(&self) -> String {
        "$1 a half hour, $5 at most".to_string()
    }

    fn price(&self, minutes: u32) -> u32 {
        minutes.div_ceil(30).min(5)
    }

    fn lost_fee(&self) -> u32 {
        9
    }
}

fn parse_tariff(choice: &[&str]) -> Result<Box<dyn Tariff>, String> {
    match choice {
        ["standard"] => Ok(Box::new(Standard)),
        ["shopper"] => Ok(Box::new(Shopper)),
        ["daily"] => Ok(Box::new(Daily)),
        ["evening"] => Ok(Box::new(Evening)),
        _ => Err("unknown tariff".to_string()),
    }
}

struct Machine {
    tariff: Box<dyn Tariff>,
    /// All payments so far, in dollars.
    total: u32,
}

impl Machine {
    fn new() -> Self {
        Self { tariff: Box::new(Standard), total: 0 }
    }

    fn execute(&mut self, words: &[&str]) -> Result<String, String> {
        match words {
            ["tariff", choice @ ..] => self.set_tariff(choice),
            ["sign"] => Ok(self.sign()),
            ["pay", minutes] => self.pay(parse_number(minutes)?),
            ["lost"] => Ok(self.lost_ticket()),
            ["charge", units] => Ok(self.charge(parse_number(units)?)),
            ["total"] => Ok(format!("total: ${}", self.total)),
            _ => Err("unknown command".to_string()),
        }
    }

    fn set_tariff(&mut self, choice: &[&str]) -> Result<String, String> {
        self.tariff = parse_tariff(choice)?;
        Ok("ok".to_string())
    }

    fn sign(&self) -> String {
        format!("{} (up to {} hours)", self.tariff.offer(), self.tariff.max_hours())
    }

    fn pay(&mut self, minutes: u32) -> Result<String, String> {
        if minutes > self.tariff.max_hours() * HOUR {
            return Err("stay too long".to_string());
        }
        Ok(self.collect(self.tariff.price(minutes)))
    }

    fn lost_ticket(&mut self) -> String {
        self.collect(self.tariff.lost_fee())
    }

    fn charge(&mut self, units: u32) -> String {
        self.collect(self.tariff.charging_price(units))
    }

    /// Adds a payment to the total, and returns the receipt.
    fn collect(&mut self, dollars: u32) -> String {
        self.total = self.total.saturating_add(dollars);
        format!("paid: ${dollars}")
    }
}

fn parse_number(word: &str) -> Result<u32, String> {
    match word.parse() {
        Ok(number @ 1..=9999) => Ok(number),
        _ => Err("bad number".to_string()),
    }
}

/// Runs one command for each line of the input, and returns the output.
pub fn run(input: &str) -> String {
    let mut machine = Machine::new();
    let mut output = String::new();
    for line in input.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        if words.is_empty() {
            continue;
        }
        match machine.execute(&words) {
            Ok(text) => output.push_str(&text),
            Err(message) => output.push_str(&format!("error: {message}")),
        }
        output.push('\n');
    }
    output
}
