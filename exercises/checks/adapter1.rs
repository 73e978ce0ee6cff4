//! Adapts a machine that notes how it is called.

use tiltyard_exercises::{Check, Log, same};

use crate::adapter1::{Jammed, Machine, adapt, duel};

/// It jams at full power.
struct Catapult(Log);

impl Machine for Catapult {
    fn model(&self) -> &'static str {
        "Onager"
    }

    fn fire(&mut self, power: u8) -> Result<u32, Jammed> {
        self.0.note(format!("fire({power})"));
        if power < 60 { Ok(79) } else { Err(Jammed) }
    }
}

pub fn check() -> Check {
    let log = Log::default();
    let mut fighter = adapt(Catapult(log.clone()));
    same(fighter.name(), "Onager", "The adapter should answer `name` with the machine's model.")?;
    let blow = fighter.strike(3);
    same(
        log.take(),
        ["fire(30)"],
        "strike(3) should become one call of the machine, in the machine's own units.",
    )?;
    same(
        blow,
        7,
        "The machine answers 79 tenths. An adapter translates the answer too, on its way out.",
    )?;
    same(
        duel(&mut *fighter, 6),
        "Onager strikes for 0",
        "A fighter cannot jam, so the adapter must translate that error.",
    )
}
