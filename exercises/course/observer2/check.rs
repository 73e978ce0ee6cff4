//! Checks which events the herald accepts, and what it writes during two real levels.

use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};

use tiltyard::{Level, Observer, ObserverKind, Plugin, Registrar, Topic};
use tiltyard_exercises::{CheckResult, Games, ensure, ensure_eq};

use super::answer::{Herald, Homework};

/// A writer that sends its bytes to the check. It is also a plugin that registers a herald.
#[derive(Clone)]
struct Scribe(Sender<Vec<u8>>);

impl Write for Scribe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.into()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Plugin for Scribe {
    fn name(&self) -> &'static str {
        "scribe"
    }

    fn register(&self, registrar: &mut Registrar) {
        let scribe = self.clone();
        registrar
            .add(ObserverKind::new("herald", "", move || Herald::new(Box::new(scribe.clone()))));
    }
}

pub fn check() -> CheckResult {
    let wants = |name| Herald::new(Box::new(io::sink())).wants(Topic::new(name, Level::Info));
    for name in ["knight::attacked", "knight::level_cleared"] {
        ensure(
            wants(name),
            format!(
                "`wants` returns false for {name}, so the herald is never notified of that event."
            ),
        )?;
    }
    for name in ["knight::moved", "ants::moved", "warriors::battle"] {
        ensure(
            !wants(name),
            format!(
                "`wants` returns true for {name}, so the bus creates an event that the herald does not need."
            ),
        )?;
    }

    Games::with(Homework)?;
    let (sender, written) = channel();
    Games::with(Scribe(sender))?.play(&["knight --puzzle 1", "F U1 F", "puzzle 4", "D S U1 A"])?;
    ensure_eq(
        String::from_utf8(written.try_iter().flatten().collect())?,
        "Herald: blows 1, misses 1\nHerald: blows 2, misses 0\n",
        "The herald should write one line for each cleared level, and then reset its counts. The first level had one miss and one blow, and the second had two blows.",
    )
}
