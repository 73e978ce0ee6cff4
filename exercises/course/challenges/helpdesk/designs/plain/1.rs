//! A help desk that keeps track of support tickets.

const CUSTOMER: &str = "customer";
const DAYS_TO_ANSWER: u64 = 2;

#[derive(Default)]
struct Ticket {
    id: String,
    /// A new or closed ticket has no agent.
    agent: Option<String>,
    waiting: bool,
    /// How long the ticket has been new, or has been waiting.
    days: u64,
    /// Only a closed ticket has a reason.
    reason: Option<String>,
}

impl Ticket {
    fn new(number: usize) -> Ticket {
        Ticket { id: number.to_string(), ..Ticket::default() }
    }

    fn assign(&mut self, name: &str) -> Result<String, String> {
        if self.reason.is_some() {
            return Err(self.refusal());
        }
        self.agent = Some(name.to_string());
        Ok(self.show())
    }

    fn reply(&mut self, name: &str) -> Result<String, String> {
        if self.reason.is_some() && name == CUSTOMER {
            self.reason = None;
            self.days = 0;
        } else if self.waiting && name == CUSTOMER {
            self.waiting = false;
        } else if !self.waiting && self.agent.as_deref() == Some(name) {
            self.waiting = true;
            self.days = 0;
        } else {
            return Err(self.refusal());
        }
        Ok(self.show())
    }

    fn close(&mut self, reason: &str) -> Result<String, String> {
        if self.waiting || self.reason.is_some() {
            return Err(self.refusal());
        }
        self.finish(reason);
        Ok(self.show())
    }

    fn pass_day(&mut self) {
        self.days += 1;
        if self.waiting && self.days == DAYS_TO_ANSWER {
            self.finish("timeout");
        }
    }

    fn finish(&mut self, reason: &str) {
        self.agent = None;
        self.waiting = false;
        self.reason = Some(reason.to_string());
    }

    /// Returns the person who must act next, if there is one.
    fn responsible(&self) -> Option<&str> {
        if self.waiting { None } else { self.agent.as_deref() }
    }

    fn describe(&self) -> String {
        if let Some(reason) = &self.reason {
            return format!("closed ({reason})");
        }
        match &self.agent {
            None => format!("new (days {})", self.days),
            Some(agent) if self.waiting => format!("waiting (agent {agent}, days {})", self.days),
            Some(agent) => format!("active (agent {agent})"),
        }
    }

    fn show(&self) -> String {
        format!("#{} is {}", self.id, self.describe())
    }

    fn refusal(&self) -> String {
        format!("refused, {}", self.show())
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
        .filter(|ticket| ticket.responsible() == Some(name))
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
