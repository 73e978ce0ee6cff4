//! Adds an observer that counts the events of every game, and prints the counts at exit.

use std::collections::BTreeMap;
use std::io::{self, Write};

use tiltyard::{App, Builtins, Level, Notice, Observer, ObserverKind, Plugin, Registrar, Topic};

#[derive(Default)]
struct Tally(BTreeMap<&'static str, u64>);

impl Observer for Tally {
    // The bus does not create unwanted events, so the many `Trace` events of the ants cost nothing.
    fn wants(&self, topic: Topic) -> bool {
        topic.is_of_a_game() && topic.level() < Level::Trace
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        *self.0.entry(event.topic().name()).or_default() += 1;
        Ok(())
    }
}

impl Drop for Tally {
    #[expect(clippy::disallowed_methods, reason = "an observer is a display, so it may print")]
    fn drop(&mut self) {
        for (name, count) in &self.0 {
            _ = writeln!(io::stderr(), "{count:>8} {name}");
        }
    }
}

struct Counting;

impl Plugin for Counting {
    fn name(&self) -> &'static str {
        "counting"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(ObserverKind::new("tally", "counts events by name", Tally::default));
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(Counting).run()
}
