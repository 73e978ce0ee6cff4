//! Attaches and detaches observers that the student has not seen.

use std::sync::mpsc::channel;

use tiltyard_exercises::{CallLog, CheckResult, ensure_eq};

use super::answer::{Arena, Duel, News, Observer};

/// An observer that records its name and the winner of each duel.
struct Fan(&'static str, CallLog);

impl Observer for Fan {
    fn notify(&mut self, duel: &Duel) {
        self.1.record(format!("{} cheers {}", self.0, duel.winner));
    }
}

pub fn check() -> CheckResult {
    let (mut arena, log) = (Arena::default(), CallLog::default());
    arena.duel(("Ada", 2), ("Bors", 1));
    for name in ["north", "south", "east"] {
        arena.attach(name, Box::new(Fan(name, log.clone())));
    }
    arena.duel(("Ada", 2), ("Cai", 3));
    let all = ["north cheers Cai", "south cheers Cai", "east cheers Cai"];
    ensure_eq(
        log.take(),
        all,
        "The arena should notify every observer once, in the order in which they were attached.",
    )?;

    arena.detach("north");
    arena.detach("nobody");
    let (sender, lines) = channel();
    arena.attach("news", Box::new(News(sender)));
    arena.duel(("Ada", 2), ("Bors", 2));
    ensure_eq(
        log.take(),
        ["south cheers Ada", "east cheers Ada"],
        "After `detach(\"north\")`, the arena should notify only the other observers. In a tie, the first warrior wins.",
    )?;
    ensure_eq(
        lines.try_iter().collect::<Vec<_>>(),
        ["Ada defeats Bors"],
        "`News` should send the same line that `before::duel` adds to the news.",
    )
}
