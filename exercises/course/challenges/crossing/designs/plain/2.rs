//! The controller of a railway level crossing.

const UNEXPECTED: &str = "unexpected event";

struct Crossing {
    /// One of "up", "falling", "down" and "rising".
    barriers: &'static str,
    lights: bool,
    bell: bool,
}

impl Crossing {
    fn new() -> Self {
        Self { barriers: "up", lights: false, bell: false }
    }

    fn execute(&mut self, words: &[&str]) -> Result<String, &'static str> {
        match words {
            ["approach"] => self.approach(),
            ["timer"] => self.timer(),
            ["down"] => self.down(),
            ["clear"] => self.clear(),
            ["up"] => self.up(),
            ["obstacle"] => self.obstacle(),
            ["status"] => Ok(self.status()),
            ["signal", distance] => Ok(self.signal(parse_distance(distance)?).to_string()),
            _ => Err("unknown command"),
        }
    }

    fn approach(&mut self) -> Result<String, &'static str> {
        if self.lights {
            return Err(UNEXPECTED);
        }
        self.lights = true;
        self.bell = true;
        Ok(self.status())
    }

    fn timer(&mut self) -> Result<String, &'static str> {
        if self.barriers != "up" || !self.lights {
            return Err(UNEXPECTED);
        }
        self.barriers = "falling";
        Ok(self.status())
    }

    fn down(&mut self) -> Result<String, &'static str> {
        if self.barriers != "falling" {
            return Err(UNEXPECTED);
        }
        self.barriers = "down";
        self.bell = false;
        Ok(self.status())
    }

    fn clear(&mut self) -> Result<String, &'static str> {
        if self.barriers != "down" {
            return Err(UNEXPECTED);
        }
        self.barriers = "rising";
        Ok(self.status())
    }

    fn up(&mut self) -> Result<String, &'static str> {
        if self.barriers != "rising" {
            return Err(UNEXPECTED);
        }
        self.barriers = "up";
        self.lights = false;
        Ok(self.status())
    }

    fn obstacle(&mut self) -> Result<String, &'static str> {
        if self.barriers == "down" {
            return Err("the track is blocked");
        }
        // The bell rings only in the states "warning" and "closing".
        if !self.bell {
            return Err(UNEXPECTED);
        }
        self.barriers = "up";
        Ok(self.status())
    }

    /// The signal for a train that is `distance` metres away.
    fn signal(&self, distance: u32) -> &'static str {
        match self.name() {
            "warning" if distance >= 1000 => "slow",
            "closing" if distance >= 500 => "go",
            "closing" => "slow",
            "closed" => "go",
            _ => "stop",
        }
    }

    fn name(&self) -> &'static str {
        match self.barriers {
            "falling" => "closing",
            "down" => "closed",
            "rising" => "opening",
            _ if self.lights => "warning",
            _ => "open",
        }
    }

    fn status(&self) -> String {
        let lights = on_or_off(self.lights);
        let bell = on_or_off(self.bell);
        format!("{}: lights {lights}, bell {bell}", self.name())
    }
}

fn parse_distance(word: &str) -> Result<u32, &'static str> {
    word.parse().map_err(|_| "bad distance")
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

/// Runs one command for each line of the input, and returns the output.
pub fn run(input: &str) -> String {
    let mut crossing = Crossing::new();
    let mut output = String::new();
    for line in input.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        if words.is_empty() {
            continue;
        }
        match crossing.execute(&words) {
            Ok(text) => output.push_str(&text),
            Err(message) => output.push_str(&format!("error: {message}")),
        }
        output.push('\n');
    }
    output
}
