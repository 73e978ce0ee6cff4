//! adapter2: the games by telegraph
//!
//! A `Telegraph` comes from another library. Adapt it to the real `Observer`, so
//! that it can go on the bus with no change to either.
//!
//! - It carries the events of games (`topic.is_of_a_game()`) whose `topic.level()`
//!   is `Level::Summary`, at priority 1, or `Level::Info`, at priority 2.
//! - It takes one line at a time, in capitals. An event's text may have several.
//!   `event.topic()` gives its topic.
//! - If it fails, `notify` fails, with the code in its message. `io::Error::other`
//!   makes such an error.
//!
//! Play it: cargo learn play adapter2 knight --puzzle 1
//! Type 'F U1 F'. Each line that ends in STOP has come through your adapter.

use std::io::{self, Write};

use tiltyard::{Level, Notice, Observer, ObserverKind, Plugin, Registrar, Topic};

/// What the other library has.
pub trait Telegraph {
    /// Gives a code if the line cannot be sent.
    fn send(&mut self, priority: u8, line: &str) -> Result<(), u16>;
}

pub struct Operator<T>(pub T);

impl<T: Telegraph> Observer for Operator<T> {
    fn wants(&self, topic: Topic) -> bool {
        todo!("want what the telegraph has a priority for")
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        todo!("put `event.to_string()` into the telegraph's terms, and its answer into ours")
    }
}

// From here on nothing needs to change.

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
        registrar.add(ObserverKind::new("telegraph", "wires each event", || Operator(Ticker)));
    }
}
