//! Sends notification messages, with options for each account.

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

#[derive(Default)]
struct Account {
    /// The names of the options, in the order in which they were switched on.
    options: Vec<String>,
    signature: String,
    seen: BTreeSet<Message>,
    limit: usize,
    passed: usize,
    waiting: Vec<Message>,
    copy_to: String,
    copies: usize,
    fallback_to: String,
}

impl Account {
    fn enable(&mut self, name: &str, values: &[&str]) -> Result<(), String> {
        if self.options.iter().any(|other| other == name) {
            return Err(format!("{name} is already on"));
        }
        self.set_up(name, values)?;
        self.options.push(name.to_string());
        Ok(())
    }

    fn set_up(&mut self, name: &str, values: &[&str]) -> Result<(), String> {
        match (name, values) {
            ("signature", [word]) => self.signature = word.to_string(),
            ("unique", []) => {}
            ("limit", [number]) => self.limit = parse_number(number)?,
            ("copy", [to]) => self.copy_to = to.to_string(),
            ("fallback", [to]) => self.fallback_to = to.to_string(),
            _ => return Err("bad option".to_string()),
        }
        Ok(())
    }

    /// Passes a message through the options, from the one at position `first`.
    fn send(&mut self, message: Message, first: usize) -> Vec<Message> {
        let mut messages = vec![message];
        for option in self.options.clone().iter().skip(first) {
            messages = messages.into_iter().flat_map(|next| self.apply(option, next)).collect();
        }
        messages
    }

    /// Passes a new message through all options. Only a new message can cause a notice.
    fn send_new(&mut self, message: Message) -> Vec<Message> {
        let mut messages = vec![message.clone()];
        for option in &self.options.clone() {
            messages = messages.into_iter().flat_map(|next| self.apply(option, next)).collect();
            if option == "fallback" && messages.is_empty() {
                messages.push(message.notice_for(&self.fallback_to));
            }
        }
        messages
    }

    fn apply(&mut self, option: &str, message: Message) -> Vec<Message> {
        match option {
            "signature" => vec![self.sign(message)],
            "unique" => self.drop_duplicate(message).into_iter().collect(),
            "limit" => self.admit(message).into_iter().collect(),
            "copy" => self.add_copy(message),
            _ => vec![message],
        }
    }

    fn sign(&self, mut message: Message) -> Message {
        message.text += &format!(" -- {}", self.signature);
        message
    }

    fn drop_duplicate(&mut self, message: Message) -> Option<Message> {
        self.seen.insert(message.clone()).then_some(message)
    }

    fn admit(&mut self, message: Message) -> Option<Message> {
        if self.passed == self.limit {
            self.waiting.push(message);
            return None;
        }
        self.passed += 1;
        Some(message)
    }

    fn add_copy(&mut self, message: Message) -> Vec<Message> {
        if message.to == self.copy_to {
            return vec![message];
        }
        self.copies += 1;
        let copy = message.copy_for(&self.copy_to);
        vec![message, copy]
    }

    fn start_day(&mut self) -> Vec<Message> {
        self.seen.clear();
        self.passed = 0;
        self.copies = 0;
        let mut sent = Vec::new();
        if let Some(position) = self.options.iter().position(|option| option == "limit") {
            for message in mem::take(&mut self.waiting) {
                sent.extend(self.send(message, position));
            }
        }
        sent
    }

    fn status(&self) -> Vec<String> {
        self.options.iter().map(|option| self.describe(option)).collect()
    }

    fn describe(&self, option: &str) -> String {
        match option {
            "signature" => format!("signature {}", self.signature),
            "unique" => format!("unique, {} seen", self.seen.len()),
            "limit" => format!("limit {}, {} waiting", self.limit, self.waiting.len()),
            "copy" => format!("copy {}, {} made", self.copy_to, self.copies),
            "fallback" => format!("fallback {}", self.fallback_to),
            _ => option.to_string(),
        }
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
        ["send", to, text @ ..] => Ok(show(account.send_new(parse_message(to, text)?))),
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
