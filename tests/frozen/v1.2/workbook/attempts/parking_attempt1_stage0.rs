//! The pay machine of a car park.

const HOUR: u32 = 60;
const DAY: u32 = 24 * HOUR;

struct Machine {
    tariff: String,
    /// All payments so far, in dollars.
    total: u32,
}

impl Machine {
    fn new() -> Self {
        Self { tariff: "standard".to_string(), total: 0 }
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
        match choice {
            [name @ ("standard" | "shopper" | "daily")] => self.tariff = name.to_string(),
            _ => return Err("unknown tariff".to_string()),
        }
        Ok("ok".to_string())
    }

    /// Returns the longest stay, in hours.
    fn max_hours(&self) -> u32 {
        if self.tariff == "shopper" {
            4
        } else if self.tariff == "daily" {
            72
        } else {
            12
        }
    }

    fn sign(&self) -> String {
        let offer = if self.tariff == "shopper" {
            "90 minutes free, then $3 an hour".to_string()
        } else if self.tariff == "daily" {
            "$10 a day".to_string()
        } else {
            "$2 an hour".to_string()
        };
        format!("{offer} (up to {} hours)", self.max_hours())
    }

    fn pay(&mut self, minutes: u32) -> Result<String, String> {
        if minutes > self.max_hours() * HOUR {
            return Err("stay too long".to_string());
        }
        let price = if self.tariff == "shopper" {
            3 * minutes.saturating_sub(90).div_ceil(HOUR)
        } else if self.tariff == "daily" {
            10 * minutes.div_ceil(DAY)
        } else {
            2 * minutes.div_ceil(HOUR)
        };
        Ok(self.collect(price))
    }

    fn lost_ticket(&mut self) -> String {
        let fee = if self.tariff == "shopper" {
            15
        } else if self.tariff == "daily" {
            40
        } else {
            25
        };
        self.collect(fee)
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
