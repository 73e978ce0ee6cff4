//! Sends notification messages. Each account has a list of enum values, one for each option.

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
enum Setting {
    Signature(Signature),
    Unique(Unique),
    Limit(Limit),
    Copier(Copier),
    Fallback(Fallback),
}

impl Setting {
    fn parse(name: &str, values: &[&str]) -> Result<Self, String> {
        match (name, values) {
            ("signature", [word]) => Ok(Self::Signature(Signature::new(word))),
            ("unique", []) => Ok(Self::Unique(Unique::default())),
            ("limit", [number]) => Ok(Self::Limit(Limit::new(parse_number(number)?))),
            ("copy", [to]) => Ok(Self::Copier(Copier::new(to))),
            ("fallback", [to]) => Ok(Self::Fallback(Fallback::new(to))),
            _ => Err("bad option".to_string()),
        }
    }

    /// Returns the messages that go on to the next option.
    fn apply(&mut self, messages: Vec<Message>) -> Vec<Message> {
        match self {
            Self::Signature(signature) => signature.apply(messages),
            Self::Unique(unique) => unique.apply(messages),
            Self::Limit(limit) => limit.apply(messages),
            Self::Copier(copier) => copier.apply(messages),
            Self::Fallback(_) => messages,
        }
    }

    /// Returns the messages that go on when the earlier options pass on nothing for `original`.
    fn replace(&self, original: &Message) -> Vec<Message> {
        match self {
            Self::Fallback(fallback) => fallback.replace(original),
            _ => Vec::new(),
        }
    }

    /// Returns the messages that this option releases at midnight.
    fn start_day(&mut self) -> Vec<Message> {
        match self {
            Self::Signature(_) | Self::Fallback(_) => Vec::new(),
            Self::Unique(unique) => unique.start_day(),
            Self::Limit(limit) => limit.start_day(),
            Self::Copier(copier) => copier.start_day(),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Signature(signature) => signature.describe(),
            Self::Unique(unique) => unique.describe(),
            Self::Limit(limit) => limit.describe(),
            Self::Copier(copier) => copier.describe(),
            Self::Fallback(fallback) => fallback.describe(),
        }
    }
}

struct Signature {
    word: String,
}

impl Signature {
    fn new(word: &str) -> Self {
        Self { word: word.to_string() }
    }

    fn apply(&self, mut messages: Vec<Message>) -> Vec<Message> {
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

impl Unique {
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
    settings: Vec<Setting>,
}

impl Account {
    fn enable(&mut self, name: &str, values: &[&str]) -> Result<(), String> {
        if self.names.iter().any(|other| other == name) {
            return Err(format!("{name} is already on"));
        }
        self.settings.push(Setting::parse(name, values)?);
        self.names.push(name.to_string());
        Ok(())
    }

    fn send(&mut self, message: Message) -> Vec<Message> {
        let mut messages = vec![message.clone()];
        for setting in &mut self.settings {
            messages = if messages.is_empty() {
                setting.replace(&message)
            } else {
                setting.apply(messages)
            };
        }
        messages
    }

    fn start_day(&mut self) -> Vec<Message> {
        let mut messages = Vec::new();
        for setting in &mut self.settings {
            let mut released = setting.start_day();
            released.extend(setting.apply(messages));
            messages = released;
        }
        messages
    }

    fn status(&self) -> Vec<String> {
        self.settings.iter().map(Setting::describe).collect()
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
