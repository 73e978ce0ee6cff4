//! A help desk in which each status of a ticket is a type of its own.

const CUSTOMER: &str = "customer";
const DAYS_TO_ANSWER: u64 = 2;

/// The status after a command, or `None` if the command does not apply.
type Next = Option<Box<dyn Status>>;

/// A status implements only the commands that apply to it.
trait Status {
    fn assign(&self, _name: &str) -> Next {
        None
    }

    fn reply(&self, _name: &str) -> Next {
        None
    }

    fn close(&self, _reason: &str) -> Next {
        None
    }

    fn pass_day(&self) -> Next {
        None
    }

    fn describe(&self) -> String;
}

struct New {
    days: u64,
}

impl Status for New {
    fn assign(&self, name: &str) -> Next {
        Some(active(name))
    }

    fn close(&self, reason: &str) -> Next {
        Some(closed(reason))
    }

    fn pass_day(&self) -> Next {
        Some(Box::new(New { days: self.days + 1 }))
    }

    fn describe(&self) -> String {
        format!("new (days {})", self.days)
    }
}

struct Active {
    agent: String,
}

impl Status for Active {
    fn assign(&self, name: &str) -> Next {
        Some(active(name))
    }

    fn reply(&self, name: &str) -> Next {
        if name != self.agent {
            return None;
        }
        Some(waiting(&self.agent, 0))
    }

    fn close(&self, reason: &str) -> Next {
        Some(closed(reason))
    }

    fn describe(&self) -> String {
        format!("active (agent {})", self.agent)
    }
}

struct Waiting {
    agent: String,
    days: u64,
}

impl Status for Waiting {
    fn assign(&self, name: &str) -> Next {
        Some(waiting(name, self.days))
    }

    fn reply(&self, name: &str) -> Next {
        if name != CUSTOMER {
            return None;
        }
        Some(active(&self.agent))
    }

    fn pass_day(&self) -> Next {
        if self.days + 1 == DAYS_TO_ANSWER {
            return Some(closed("timeout"));
        }
        Some(waiting(&self.agent, self.days + 1))
    }

    fn describe(&self) -> String {
        format!("waiting (agent {}, days {})", self.agent, self.days)
    }
}

struct Closed {
    reason: String,
}

impl Status for Closed {
    fn reply(&self, name: &str) -> Next {
        if name != CUSTOMER {
            return None;
        }
        Some(Box::new(New { days: 0 }))
    }

    fn describe(&self) -> String {
        format!("closed ({})", self.reason)
    }
}

fn active(agent: &str) -> Box<dyn Status> {
    Box::new(Active { agent: agent.to_string() })
}

fn waiting(agent: &str, days: u64) -> Box<dyn Status> {
    Box::new(Waiting { agent: agent.to_string(), days })
}

fn closed(reason: &str) -> Box<dyn Status> {
    Box::new(Closed { reason: reason.to_string() })
}

struct Ticket {
    id: String,
    status: Box<dyn Status>,
}

impl Ticket {
    fn new(number: usize) -> Ticket {
        Ticket { id: number.to_string(), status: Box::new(New { days: 0 }) }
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

fn execute(tickets: &mut Vec<Ticket>, line: &str) -> Result<String, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words.as_slice() {
        ["open"] => Ok(open(tickets)),
        ["assign", id, name] => find(tickets, id)?.assign(name),
        ["reply", id, name] => find(tickets, id)?.reply(name),
        ["close", id, reason] => find(tickets, id)?.close(reason),
        ["day"] => Ok(end_day(tickets)),
        ["show", id] => Ok(find(tickets, id)?.show()),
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
