use std::io::{self, Write};

use tiltyard::{Level, Notice, Observer, ObserverKind, Plugin, Registrar, Topic};

/// The adaptee: the interface that the other library provides.
pub trait Telegraph {
    /// Sends one line. Returns an error code if that fails.
    fn send(&mut self, priority: u8, line: &str) -> Result<(), u16>;
}

/// The adapter.
pub struct Operator<T>(pub T);

impl<T: Telegraph> Observer for Operator<T> {
    fn wants(&self, topic: Topic) -> bool {
        todo!("return true for a game's Summary and Info events")
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        todo!("send each line of `event.to_string()`, and convert any error")
    }
}

// You do not need to change anything below this line.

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
