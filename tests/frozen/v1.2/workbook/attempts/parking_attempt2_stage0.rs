//! The pay machine of a car park, with an enum of tariffs.

const HOUR: u32 = 60;
const DAY: u32 = 24 * HOUR;

enum Tariff {
    Standard,
    Shopper,
    Daily,
}

impl Tariff {
    /// Returns the longest stay, in hours.
    fn max_hours(&self) -> u32 {
        match self {
            Self::Standard => 12,
            Self::Shopper => 4,
            Self::Daily => 72,
        }
    }

    /// Describes the price, for the sign.
    fn offer(&self) -> String {
        match self {
            Self::Standard => "$2 an hour".to_string(),
            Self::Shopper => "90 minutes free, then $3 an hour".to_string(),
            Self::Daily => "$10 a day".to_string(),
        }
    }

    fn price(&self, minutes: u32) -> u32 {
        match self {
            Self::Standard => 2 * minutes.div_ceil(HOUR),
            Self::Shopper => 3 * minutes.saturating_sub(90).div_ceil(HOUR),
            Self::Daily => 10 * minutes.div_ceil(DAY),
        }
    }

    fn lost_fee(&self) -> u32 {
        match self {
            Self::Standard => 25,
            Self::Shopper => 15,
            Self::Daily => 40,
        }
    }
}

fn parse_tariff(choice: &[&str]) -> Result<Tariff, String> {
    match choice {
        ["standard"] => Ok(Tariff::Standard),
        ["shopper"] => Ok(Tariff::Shopper),
        ["daily"] => Ok(Tariff::Daily),
        _ => Err("unknown tariff".to_string()),
    }
}

struct Machine {
    tariff: Tariff,
    /// All payments so far, in dollars.
    total: u32,
}

impl Machine {
    fn new() -> Self {
        Self { tariff: Tariff::Standard, total: 0 }
    }

    fn execute(&mut self, words: &[&str]) -> Result<String, String> {
        match words {
            ["tariff", choice @ ..] => self.set_tariff(choice),
            ["sign"] => Ok(self.sign()),
            ["pay", minutes] => self.pay(parse_number(minutes)?),
            ["lost"] => Ok(self.lost_ticket()),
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
