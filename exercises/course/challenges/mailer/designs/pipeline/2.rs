//! Sends notification messages. Each account has a list of trait objects, one for each option.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Message {
    to: String,
    text: String,
}

impl Message {
    fn new(to: &str, text: String) -> Self {
        Self { to: to.to_string(), text }
    }

    /// Returns the copy of this message for another recipient.
    fn copy_for(&self, to: &str) -> Self {
        Self::new(to, format!("(for {}) {}", self.to, self.text))
    }

    /// Returns the notice that this message was not sent.
    fn notice_for(&self, to: &str) -> Self {
        Self::new(to, format!("(not sent to {}) {}", self.to, self.text))
    }
}

/// An option that is switched on, with its state.
trait Step {
    /// Returns the messages that go on to the next option.
    fn apply(&mut self, messages: Vec<Message>) -> Vec<Message>;

    /// Returns the messages that go on when the earlier options pass on nothing for `original`.
    fn replace(&self, _original: &Message) -> Vec<Message> {
        Vec::new()
    }

    /// Returns the messages that this option releases at midnight.
    fn start_day(&mut self) -> Vec<Message> {
        Vec::new()
    }

    fn describe(&self) -> String;
}

struct Signature {
    word: String,
}

impl Signature {
    fn new(word: &str) -> Self {
        Self { word: word.to_string() }
    }
}

impl Step for Signature {
    fn apply(&mut self, mut messages: Vec<Message>) -> Vec<Message> {
        for message in &mut messages {
            message.text += &format!(" -- {}", self.word);
        }
        messages
    }

    fn describe(&self) -> String {
        format!("signature {}", self.word)
    }
}

#[derive(Default)]
struct Unique {
    seen: BTreeSet<Message>,
}

impl Step for Unique {
    fn apply(&mut self, mut messages: Vec<Message>) -> Vec<Message> {
        messages.retain(|message| self.seen.insert(message.clone()));
        messages
    }

    fn start_day(&mut self) -> Vec<Message> {
        self.seen.clear();
        Vec::new()
    }

    fn describe(&self) -> String {
        format!("unique, {} seen", self.seen.len())
    }
}

struct Limit {
    limit: usize,
    passed: usize,
    waiting: Vec<Message>,
}

impl Limit {
    fn new(limit: usize) -> Self {
        Self { limit, passed: 0, waiting: Vec::new() }
    }

    fn admit(&mut self, message: Message) -> Option<Message> {
        if self.passed == self.limit {
            self.waiting.push(message);
            return None;
        }
        self.passed += 1;
        Some(message)
    }
}

impl Step for Limit {
    fn apply(&mut self, messages: Vec<Message>) -> Vec<Message> {
        messages.into_iter().filter_map(|message| self.admit(message)).collect()
    }

    fn start_day(&mut self) -> Vec<Message> {
        self.passed = 0;
        let waiting = mem::take(&mut self.waiting);
        self.apply(waiting)
    }

    fn describe(&self) -> String {
        format!("limit {}, {} waiting", self.limit, self.waiting.len())
    }
}

struct Copier {
    to: String,
    copies: usize,
}

impl Copier {
    fn new(to: &str) -> Self {
        Self { to: to.to_string(), copies: 0 }
    }

    fn add_copy(&mut self, message: Message) -> Vec<Message> {
        if message.to == self.to {
            return vec![message];
        }
        self.copies += 1;
        let copy = message.copy_for(&self.to);
        vec![message, copy]
    }
}

impl Step for Copier {
    fn apply(&mut self, messages: Vec<Message>) -> Vec<Message> {
        messages.into_iter().flat_map(|message| self.add_copy(message)).collect()
    }

    fn start_day(&mut self) -> Vec<Message> {
        self.copies = 0;
        Vec::new()
    }

    fn describe(&self) -> String {
        format!("copy {}, {} made", self.to, self.copies)
    }
}

struct Fallback {
    to: String,
}

impl Fallback {
    fn new(to: &str) -> Self {
        Self { to: to.to_string() }
    }
}

impl Step for Fallback {
    fn apply(&mut self, messages: Vec<Message>) -> Vec<Message> {
        messages
    }

    fn replace(&self, original: &Message) -> Vec<Message> {
        vec![original.notice_for(&self.to)]
    }

    fn describe(&self) -> String {
        format!("fallback {}", self.to)
    }
}

#[derive(Default)]
struct Account {
    names: Vec<String>,
    /// The options, in the order in which they were switched on.
    steps: Vec<Box<dyn Step>>,
}

impl Account {
    fn enable(&mut self, name: &str, values: &[&str]) -> Result<(), String> {
        if self.names.iter().any(|other| other == name) {
            return Err(format!("{name} is already on"));
        }
        self.steps.push(parse_step(name, values)?);
        self.names.push(name.to_string());
        Ok(())
    }

    fn send(&mut self, message: Message) -> Vec<Message> {
        let mut messages = vec![message.clone()];
        for step in &mut self.steps {
            messages =
                if messages.is_empty() { step.replace(&message) } else { step.apply(messages) };
        }
        messages
    }

    fn start_day(&mut self) -> Vec<Message> {
        let mut messages = Vec::new();
        for step in &mut self.steps {
            let mut released = step.start_day();
            released.extend(step.apply(messages));
            messages = released;
        }
        messages
    }

    fn status(&self) -> Vec<String> {
        self.steps.iter().map(|step| step.describe()).collect()
    }
}

fn parse_step(name: &str, values: &[&str]) -> Result<Box<dyn Step>, String> {
    match (name, values) {
        ("signature", [word]) => Ok(Box::new(Signature::new(word))),
        ("unique", []) => Ok(Box::new(Unique::default())),
        ("limit", [number]) => Ok(Box::new(Limit::new(parse_number(number)?))),
        ("copy", [to]) => Ok(Box::new(Copier::new(to))),
        ("fallback", [to]) => Ok(Box::new(Fallback::new(to))),
        _ => Err("bad option".to_string()),
    }
}

fn parse_message(to: &str, words: &[&str]) -> Result<Message, String> {
    if words.is_empty() {
        return Err("empty message".to_string());
    }
    Ok(Message::new(to, words.join(" ")))
}

fn parse_number(word: &str) -> Result<usize, String> {
    word.parse().map_err(|_| "bad number".to_string())
}

fn show(messages: Vec<Message>) -> Vec<String> {
    messages.iter().map(|message| format!("to {}: {}", message.to, message.text)).collect()
}

fn execute(account: &mut Account, command: &[&str]) -> Result<Vec<String>, String> {
    match command {
        ["enable", name, values @ ..] => account.enable(name, values).map(|()| Vec::new()),
        ["send", to, text @ ..] => Ok(show(account.send(parse_message(to, text)?))),
        ["midnight"] => Ok(show(account.start_day())),
        ["status"] => Ok(account.status()),
        _ => Err("unknown command".to_string()),
    }
}

pub fn run(input: &str) -> String {
    let mut accounts: BTreeMap<&str, Account> = BTreeMap::new();
    let mut output = String::new();
    for line in input.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [name, command @ ..] = words.as_slice() else { continue };
        match execute(accounts.entry(name).or_default(), command) {
            Ok(lines) => output.extend(lines.iter().map(|line| format!("{name}: {line}\n"))),
            Err(error) => output += &format!("error: {error}\n"),
        }
    }
    output
}
