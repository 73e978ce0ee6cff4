//! observer2: a herald for the knight
//!
//! Write an observer that counts the knight's attacks. When a level is cleared, it
//! writes a line such as this to `out`, and begins to count again:
//!
//!     Herald: blows 3, misses 1
//!
//! The events are `knight::attacked` and `knight::level_cleared`. A miss is an
//! attack whose field "cost" is 0, and is no blow. `serde_json::to_value(event)?`
//! gives an event's fields. Want only those two: the bus never builds the others.
//!
//! Play it: cargo learn play observer2 knight --puzzle 1
//! Type 'F U1 F'. The knight has not changed, and does not know of the herald.

use std::io::{self, Write};

use tiltyard::{Notice, Observer, ObserverKind, Plugin, Registrar, Topic};

pub struct Herald {
    out: Box<dyn Write>,
}

impl Herald {
    pub fn new(out: Box<dyn Write>) -> Self {
        Self { out }
    }
}

impl Observer for Herald {
    fn wants(&self, topic: Topic) -> bool {
        todo!("say which events the herald wants, by `topic.name()`")
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        todo!("count, or write the line; `event.topic()` says which")
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        let herald = || Herald::new(Box::new(io::stderr()));
        registrar.add(ObserverKind::new("herald", "counts the knight's blows", herald));
    }
}
