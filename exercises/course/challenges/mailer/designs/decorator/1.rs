//! Sends notification messages. Each option wraps the sender that the account had before.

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
}

/// Decides which messages leave an account.
///
/// An option calls its inner sender first, and then works on the result. So the oldest option,
/// which is the innermost one, applies first.
trait Sender {
    /// Returns the messages that leave now.
    fn send(&mut self, message: Message) -> Vec<Message>;
    /// Returns the messages that leave at midnight.
    fn start_day(&mut self) -> Vec<Message>;
    /// Returns one line for each option.
    fn status(&self) -> Vec<String>;
}

/// The sender of an account without options.
struct Direct;

impl Sender for Direct {
    fn send(&mut self, message: Message) -> Vec<Message> {
        vec![message]
    }

    fn start_day(&mut self) -> Vec<Message> {
        Vec::new()
    }

    fn status(&self) -> Vec<String> {
        Vec::new()
    }
}

struct Signature {
    inner: Box<dyn Sender>,
    word: String,
}

impl Signature {
    fn new(word: &str, inner: Box<dyn Sender>) -> Self {
        Self { inner, word: word.to_string() }
    }

    fn apply(&self, mut messages: Vec<Message>) -> Vec<Message> {
        for message in &mut messages {
            message.text += &format!(" -- {}", self.word);
        }
        messages
    }
}

impl Sender for Signature {
    fn send(&mut self, message: Message) -> Vec<Message> {
        let messages = self.inner.send(message);
        self.apply(messages)
    }

    fn start_day(&mut self) -> Vec<Message> {
        let messages = self.inner.start_day();
        self.apply(messages)
    }

    fn status(&self) -> Vec<String> {
        let mut lines = self.inner.status();
        lines.push(format!("signature {}", self.word));
        lines
    }
}

struct Unique {
    inner: Box<dyn Sender>,
    seen: BTreeSet<Message>,
}

impl Unique {
    fn new(inner: Box<dyn Sender>) -> Self {
        Self { inner, seen: BTreeSet::new() }
    }

    fn apply(&mut self, mut messages: Vec<Message>) -> Vec<Message> {
        messages.retain(|message| self.seen.insert(message.clone()));
        messages
    }
}

impl Sender for Unique {
    fn send(&mut self, message: Message) -> Vec<Message> {
        let messages = self.inner.send(message);
        self.apply(messages)
    }

    fn start_day(&mut self) -> Vec<Message> {
        self.seen.clear();
        let messages = self.inner.start_day();
        self.apply(messages)
    }

    fn status(&self) -> Vec<String> {
        let mut lines = self.inner.status();
        lines.push(format!("unique, {} seen", self.seen.len()));
        lines
    }
}

struct Limit {
    inner: Box<dyn Sender>,
    limit: usize,
    passed: usize,
    waiting: Vec<Message>,
}

impl Limit {
    fn new(limit: usize, inner: Box<dyn Sender>) -> Self {
        Self { inner, limit, passed: 0, waiting: Vec::new() }
    }

    fn apply(&mut self, messages: Vec<Message>) -> Vec<Message> {
        messages.into_iter().filter_map(|message| self.admit(message)).collect()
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

impl Sender for Limit {
    fn send(&mut self, message: Message) -> Vec<Message> {
        let messages = self.inner.send(message);
        self.apply(messages)
    }

    fn start_day(&mut self) -> Vec<Message> {
        self.passed = 0;
        let mut messages = mem::take(&mut self.waiting);
        messages.extend(self.inner.start_day());
        self.apply(messages)
    }

    fn status(&self) -> Vec<String> {
        let mut lines = self.inner.status();
        lines.push(format!("limit {}, {} waiting", self.limit, self.waiting.len()));
        lines
    }
}

struct Copier {
    inner: Box<dyn Sender>,
    to: String,
    copies: usize,
}

impl Copier {
    fn new(to: &str, inner: Box<dyn Sender>) -> Self {
        Self { inner, to: to.to_string(), copies: 0 }
    }

    fn apply(&mut self, messages: Vec<Message>) -> Vec<Message> {
        messages.into_iter().flat_map(|message| self.add_copy(message)).collect()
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

impl Sender for Copier {
    fn send(&mut self, message: Message) -> Vec<Message> {
        let messages = self.inner.send(message);
        self.apply(messages)
    }

    fn start_day(&mut self) -> Vec<Message> {
        self.copies = 0;
        let messages = self.inner.start_day();
        self.apply(messages)
    }

    fn status(&self) -> Vec<String> {
        let mut lines = self.inner.status();
        lines.push(format!("copy {}, {} made", self.to, self.copies));
        lines
    }
}

struct Account {
    names: Vec<String>,
    sender: Box<dyn Sender>,
}

impl Default for Account {
    fn default() -> Self {
        Self { names: Vec::new(), sender: Box::new(Direct) }
    }
}

impl Account {
    fn enable(&mut self, name: &str, values: &[&str]) -> Result<(), String> {
        if self.names.iter().any(|other| other == name) {
            return Err(format!("{name} is already on"));
        }
        self.sender = self.wrap(name, values)?;
        self.names.push(name.to_string());
        Ok(())
    }

    /// Puts an option around the sender. Each arm checks its values before it takes the sender,
    /// so that an error leaves the account unchanged.
    fn wrap(&mut self, name: &str, values: &[&str]) -> Result<Box<dyn Sender>, String> {
        match (name, values) {
            ("signature", [word]) => Ok(Box::new(Signature::new(word, self.take()))),
            ("unique", []) => Ok(Box::new(Unique::new(self.take()))),
            ("limit", [number]) => Ok(Box::new(Limit::new(parse_number(number)?, self.take()))),
            ("copy", [to]) => Ok(Box::new(Copier::new(to, self.take()))),
            _ => Err("bad option".to_string()),
        }
    }

    /// Moves the sender out. A field cannot be empty, so `Direct` takes its place.
    fn take(&mut self) -> Box<dyn Sender> {
        mem::replace(&mut self.sender, Box::new(Direct))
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
        ["send", to, text @ ..] => Ok(show(account.sender.send(parse_message(to, text)?))),
        ["midnight"] => Ok(show(account.sender.start_day())),
        ["status"] => Ok(account.sender.status()),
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
