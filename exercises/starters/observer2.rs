//! observer2: count the knight's attacks
//!
//! Complete `Herald`, an observer that counts the knight's attacks. When a level is
//! cleared, it writes a line like this to `out`, and resets its counts:
//!
//!     Herald: blows 3, misses 1
//!
//! - `wants` accepts only `knight::attacked` and `knight::level_cleared`. The bus
//!   does not create events that no observer wants.
//! - An attack is a miss if its field "cost" is 0. Any other attack is a blow.
//! - `serde_json::to_value(event)?` returns an event's fields.
//!
//! Play it: cargo learn play observer2 knight --puzzle 1
//! Type 'F U1 F'. This works with no change to the game's own code.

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
        todo!("use `topic.name()` to accept only the two events")
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        todo!("depending on `event.topic()`, count the attack or write the line")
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
