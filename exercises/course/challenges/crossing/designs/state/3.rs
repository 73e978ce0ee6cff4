//! The controller of a railway level crossing, with one type for each state.

const UNEXPECTED: &str = "unexpected event";

/// The result of an event: the next state, or an error message.
type Transition = Result<Box<dyn State>, &'static str>;

/// By default, the lights are on, the bell is off, and every event is unexpected.
/// Each state overrides only the methods in which it differs.
trait State {
    fn name(&self) -> &'static str;

    fn lights(&self) -> bool {
        true
    }

    fn bell(&self) -> bool {
        false
    }

    fn approach(&self) -> Transition {
        Err(UNEXPECTED)
    }

    fn timer(&self) -> Transition {
        Err(UNEXPECTED)
    }

    fn down(&self) -> Transition {
        Err(UNEXPECTED)
    }

    fn clear(&self) -> Transition {
        Err(UNEXPECTED)
    }

    fn up(&self) -> Transition {
        Err(UNEXPECTED)
    }

    fn obstacle(&self) -> Transition {
        Err(UNEXPECTED)
    }

    /// The signal for a train at a distance in metres. By default, it must stop.
    fn signal(&self, _distance: u32) -> &'static str {
        "stop"
    }

    fn cancel(&self) -> Transition {
        Err(UNEXPECTED)
    }
}

struct Open;

impl State for Open {
    fn name(&self) -> &'static str {
        "open"
    }

    fn lights(&self) -> bool {
        false
    }

    fn approach(&self) -> Transition {
        Ok(Box::new(Warning))
    }
}

struct Warning;

impl State for Warning {
    fn name(&self) -> &'static str {
        "warning"
    }

    fn bell(&self) -> bool {
        true
    }

    fn timer(&self) -> Transition {
        Ok(Box::new(Closing))
    }

    fn obstacle(&self) -> Transition {
        Ok(Box::new(Warning))
    }

    fn signal(&self, distance: u32) -> &'static str {
        if distance >= 1000 { "slow" } else { "stop" }
    }

    fn cancel(&self) -> Transition {
        Ok(Box::new(Open))
    }
}

struct Closing;

impl State for Closing {
    fn name(&self) -> &'static str {
        "closing"
    }

    fn bell(&self) -> bool {
        true
    }

    fn down(&self) -> Transition {
        Ok(Box::new(Closed))
    }

    fn obstacle(&self) -> Transition {
        Ok(Box::new(Warning))
    }

    fn signal(&self, distance: u32) -> &'static str {
        if distance >= 500 { "go" } else { "slow" }
    }

    fn cancel(&self) -> Transition {
        Ok(Box::new(Opening))
    }
}

struct Closed;

impl State for Closed {
    fn name(&self) -> &'static str {
        "closed"
    }

    fn clear(&self) -> Transition {
        Ok(Box::new(Opening))
    }

    fn obstacle(&self) -> Transition {
        Err("the track is blocked")
    }

    fn signal(&self, _distance: u32) -> &'static str {
        "go"
    }

    fn cancel(&self) -> Transition {
        Err("too late to cancel")
    }
}

struct Opening;

impl State for Opening {
    fn name(&self) -> &'static str {
        "opening"
    }

    fn up(&self) -> Transition {
        Ok(Box::new(Open))
    }
}

struct Crossing {
    state: Box<dyn State>,
    warnings: u64,
}

impl Crossing {
    fn new() -> Self {
        Self { state: Box::new(Open), warnings: 0 }
    }

    fn execute(&mut self, words: &[&str]) -> Result<String, &'static str> {
        match words {
            ["approach"] => self.apply(self.state.approach()),
            ["timer"] => self.apply(self.state.timer()),
            ["down"] => self.apply(self.state.down()),
            ["clear"] => self.apply(self.state.clear()),
            ["up"] => self.apply(self.state.up()),
            ["obstacle"] => self.apply(self.state.obstacle()),
            ["cancel"] => self.apply(self.state.cancel()),
            ["status"] => Ok(self.status()),
            ["report"] => Ok(format!("warnings: {}", self.warnings)),
            ["signal", distance] => Ok(self.state.signal(parse_distance(distance)?).to_string()),
            _ => Err("unknown command"),
        }
    }

    /// Enters the next state, unless the event was an error.
    fn apply(&mut self, transition: Transition) -> Result<String, &'static str> {
        self.state = transition?;
        if self.state.name() == "warning" {
            self.warnings += 1;
        }
        Ok(self.status())
    }

    fn status(&self) -> String {
        let lights = on_or_off(self.state.lights());
        let bell = on_or_off(self.state.bell());
        format!("{}: lights {lights}, bell {bell}", self.state.name())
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
