//! A help desk in which each command is a `match` on the status of the ticket.

const CUSTOMER: &str = "customer";
const DAYS_TO_ANSWER: u64 = 2;

enum Status {
    New { days: u64 },
    Active { agent: String },
    Waiting { agent: String, days: u64 },
    Closed { reason: String },
}

/// The status after a command, or `None` if the command does not apply.
type Next = Option<Status>;

impl Status {
    fn assign(&self, name: &str) -> Next {
        match self {
            Self::New { .. } | Self::Active { .. } => Some(active(name)),
            Self::Waiting { days, .. } => Some(waiting(name, *days)),
            _ => None,
        }
    }

    fn reply(&self, name: &str) -> Next {
        match self {
            Self::Active { agent } if name == agent => Some(waiting(agent, 0)),
            Self::Waiting { agent, .. } if name == CUSTOMER => Some(active(agent)),
            Self::Closed { .. } if name == CUSTOMER => Some(Self::New { days: 0 }),
            _ => None,
        }
    }

    fn close(&self, reason: &str) -> Next {
        match self {
            Self::New { .. } | Self::Active { .. } => Some(closed(reason)),
            _ => None,
        }
    }

    fn pass_day(&self) -> Next {
        match self {
            Self::New { days } => Some(Self::New { days: days + 1 }),
            Self::Waiting { days, .. } if days + 1 == DAYS_TO_ANSWER => Some(closed("timeout")),
            Self::Waiting { agent, days } => Some(waiting(agent, days + 1)),
            _ => None,
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::New { days } => format!("new (days {days})"),
            Self::Active { agent } => format!("active (agent {agent})"),
            Self::Waiting { agent, days } => format!("waiting (agent {agent}, days {days})"),
            Self::Closed { reason } => format!("closed ({reason})"),
        }
    }

    /// Returns the person who must act next, if there is one.
    fn responsible(&self) -> Option<&str> {
        match self {
            Self::Active { agent } => Some(agent),
            _ => None,
        }
    }
}

fn active(agent: &str) -> Status {
    Status::Active { agent: agent.to_string() }
}

fn waiting(agent: &str, days: u64) -> Status {
    Status::Waiting { agent: agent.to_string(), days }
}

fn closed(reason: &str) -> Status {
    Status::Closed { reason: reason.to_string() }
}

struct Ticket {
    id: String,
    status: Status,
}

impl Ticket {
    fn new(number: usize) -> Ticket {
        Ticket { id: number.to_string(), status: Status::New { days: 0 } }
    }

    fn assign(&mut self, name: &str) -> Result<String, String> {
        self.change_to(self.status.assign(name))
    }

    fn reply(&mut self, name: &str) -> Result<String, String> {
        self.change_to(self.status.reply(name))
    }

    fn close(&mut self, reason: &str) -> Result<String, String> {
        self.change_to(self.status.close(reason))
    }

    fn pass_day(&mut self) {
        if let Some(next) = self.status.pass_day() {
            self.status = next;
        }
    }

    /// Stores the next status. If there is none, the command is refused.
    fn change_to(&mut self, next: Next) -> Result<String, String> {
        self.status = next.ok_or(format!("refused, {}", self.show()))?;
        Ok(self.show())
    }

    fn show(&self) -> String {
        format!("#{} is {}", self.id, self.status.describe())
    }
}

fn find<'a>(tickets: &'a mut [Ticket], id: &str) -> Result<&'a mut Ticket, String> {
    tickets.iter_mut().find(|ticket| ticket.id == id).ok_or(format!("unknown ticket {id}"))
}

fn open(tickets: &mut Vec<Ticket>) -> String {
    let ticket = Ticket::new(tickets.len() + 1);
    let line = ticket.show();
    tickets.push(ticket);
    line
}

fn end_day(tickets: &mut [Ticket]) -> String {
    for ticket in tickets {
        ticket.pass_day();
    }
    "a day passes".to_string()
}

fn show_todo(tickets: &[Ticket], name: &str) -> String {
    let lines: Vec<String> = tickets
        .iter()
        .filter(|ticket| ticket.status.responsible() == Some(name))
        .map(Ticket::show)
        .collect();
    if lines.is_empty() { format!("nothing for {name}") } else { lines.join("\n") }
}

fn execute(tickets: &mut Vec<Ticket>, line: &str) -> Result<String, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words.as_slice() {
        ["open"] => Ok(open(tickets)),
        ["assign", id, name] => find(tickets, id)?.assign(name),
        ["reply", id, name] => find(tickets, id)?.reply(name),
        ["close", id, reason] => find(tickets, id)?.close(reason),
        ["day"] => Ok(end_day(tickets)),
        ["show", id] => Ok(find(tickets, id)?.show()),
        ["show", "todo", name] => Ok(show_todo(tickets, name)),
        _ => Err("unknown command".to_string()),
    }
}

pub fn run(input: &str) -> String {
    let mut tickets = Vec::new();
    let mut output = String::new();
    for line in input.lines().filter(|line| !line.trim().is_empty()) {
        match execute(&mut tickets, line) {
            Ok(text) => output += &format!("{text}\n"),
            Err(reason) => output += &format!("error: {reason}\n"),
        }
    }
    output
}
