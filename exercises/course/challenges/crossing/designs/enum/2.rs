//! The controller of a railway level crossing, with an enum of states.

const UNEXPECTED: &str = "unexpected event";

/// The result of an event: the next state, or an error message.
type Transition = Result<State, &'static str>;

#[derive(Clone, Copy)]
enum State {
    Open,
    Warning,
    Closing,
    Closed,
    Opening,
}

impl State {
    fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Warning => "warning",
            Self::Closing => "closing",
            Self::Closed => "closed",
            Self::Opening => "opening",
        }
    }

    fn lights(self) -> bool {
        !matches!(self, Self::Open)
    }

    fn bell(self) -> bool {
        matches!(self, Self::Warning | Self::Closing)
    }

    fn approach(self) -> Transition {
        match self {
            Self::Open => Ok(Self::Warning),
            _ => Err(UNEXPECTED),
        }
    }

    fn timer(self) -> Transition {
        match self {
            Self::Warning => Ok(Self::Closing),
            _ => Err(UNEXPECTED),
        }
    }

    fn down(self) -> Transition {
        match self {
            Self::Closing => Ok(Self::Closed),
            _ => Err(UNEXPECTED),
        }
    }

    fn clear(self) -> Transition {
        match self {
            Self::Closed => Ok(Self::Opening),
            _ => Err(UNEXPECTED),
        }
    }

    fn up(self) -> Transition {
        match self {
            Self::Opening => Ok(Self::Open),
            _ => Err(UNEXPECTED),
        }
    }

    fn obstacle(self) -> Transition {
        match self {
            Self::Warning | Self::Closing => Ok(Self::Warning),
            Self::Closed => Err("the track is blocked"),
            _ => Err(UNEXPECTED),
        }
    }

    /// The signal for a train that is `distance` metres away.
    fn signal(self, distance: u32) -> &'static str {
        match self {
            Self::Warning if distance >= 1000 => "slow",
            Self::Closing if distance >= 500 => "go",
            Self::Closing => "slow",
            Self::Closed => "go",
            _ => "stop",
        }
    }
}

struct Crossing {
    state: State,
}

impl Crossing {
    fn new() -> Self {
        Self { state: State::Open }
    }

    fn execute(&mut self, words: &[&str]) -> Result<String, &'static str> {
        match words {
            ["approach"] => self.apply(self.state.approach()),
            ["timer"] => self.apply(self.state.timer()),
            ["down"] => self.apply(self.state.down()),
            ["clear"] => self.apply(self.state.clear()),
            ["up"] => self.apply(self.state.up()),
            ["obstacle"] => self.apply(self.state.obstacle()),
            ["status"] => Ok(self.status()),
            ["signal", distance] => Ok(self.state.signal(parse_distance(distance)?).to_string()),
            _ => Err("unknown command"),
        }
    }

    /// Enters the next state, unless the event was an error.
    fn apply(&mut self, transition: Transition) -> Result<String, &'static str> {
        self.state = transition?;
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
