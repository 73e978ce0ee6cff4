//! adapter2: send the games' events by telegraph
//!
//! The trait `Telegraph` comes from another library. Complete the adapter
//! `Operator`, which lets any telegraph be used as a Tiltyard `Observer`.
//!
//! - `wants` accepts only events from a game (`topic.is_of_a_game()`) whose
//!   `topic.level()` is `Level::Summary` or `Level::Info`.
//! - `notify` sends each line of the event's text separately, in upper case. The
//!   priority is 1 for `Summary` and 2 for `Info`. `event.topic()` is the topic.
//! - If `send` fails, `notify` returns an error whose message contains the error
//!   code. Create that error with `io::Error::other`.
//!
//! Play it: cargo learn play adapter2 knight --puzzle 1
//! Type 'F U1 F'. Each line that ends in STOP was sent through your adapter.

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
