//! A solution to adapter2.

use std::io::{self, Write};

use tiltyard::{Level, Notice, Observer, ObserverKind, Plugin, Registrar, Topic};

/// The adaptee: the interface that the other library provides.
pub trait Telegraph {
    /// Sends one line. Returns an error code if that fails.
    fn send(&mut self, priority: u8, line: &str) -> Result<(), u16>;
}

/// The adapter.
pub struct Operator<T>(pub T);

fn priority(topic: Topic) -> Option<u8> {
    match topic.level() {
        Level::Summary => Some(1),
        Level::Info => Some(2),
        _ => None,
    }
}

impl<T: Telegraph> Observer for Operator<T> {
    fn wants(&self, topic: Topic) -> bool {
        topic.is_of_a_game() && priority(topic).is_some()
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let Some(priority) = priority(event.topic()) else { return Ok(()) };
        for line in event.to_string().to_uppercase().lines() {
            let sent = self.0.send(priority, line);
            sent.map_err(|code| io::Error::other(format!("the telegraph failed with {code}")))?;
        }
        Ok(())
    }
}

struct Ticker;

impl Telegraph for Ticker {
    fn send(&mut self, priority: u8, line: &str) -> Result<(), u16> {
        writeln!(io::stderr(), "P{priority} {line} STOP").or(Err(500))
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(ObserverKind::new("telegraph", "sends each event by telegraph", || {
            Operator(Ticker)
        }));
    }
}
