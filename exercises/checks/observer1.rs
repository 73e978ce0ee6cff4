//! Attaches observers that the arena has never heard of.

use std::sync::mpsc::channel;

use tiltyard_exercises::{Check, Log, same};

use crate::observer1::{Arena, Duel, News, Observer};

struct Fan(&'static str, Log);

impl Observer for Fan {
    fn notify(&mut self, duel: &Duel) {
        self.1.note(format!("{} cheers {}", self.0, duel.winner));
    }
}

pub fn check() -> Check {
    let (mut arena, log) = (Arena::default(), Log::default());
    arena.duel(("Ada", 2), ("Bors", 1));
    for name in ["north", "south", "east"] {
        arena.attach(name, Box::new(Fan(name, log.clone())));
    }
    arena.duel(("Ada", 2), ("Cai", 3));
    let all = ["north cheers Cai", "south cheers Cai", "east cheers Cai"];
    same(
        log.take(),
        all,
        "The subject should tell every observer once, whatever it is, in the order in which they came.",
    )?;

    arena.detach("north");
    arena.detach("nobody");
    let (sender, lines) = channel();
    arena.attach("news", Box::new(News(sender)));
    arena.duel(("Ada", 2), ("Bors", 2));
    same(
        log.take(),
        ["south cheers Ada", "east cheers Ada"],
        "A detached observer should hear no more, and the others as before.",
    )?;
    same(
        lines.try_iter().collect::<Vec<_>>(),
        ["Ada defeats Bors"],
        "News should send the line that the duel used to write.",
    )
}
