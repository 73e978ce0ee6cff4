//! Checks the adapter with a machine that records its calls.

use tiltyard_exercises::{CallLog, CheckResult, ensure_eq};

use super::answer::{Jammed, Machine, adapt, duel};

/// A machine that jams at full power.
struct Catapult(CallLog);

impl Machine for Catapult {
    fn model(&self) -> &'static str {
        "Onager"
    }

    fn fire(&mut self, power: u8) -> Result<u32, Jammed> {
        self.0.record(format!("fire({power})"));
        if power < 60 { Ok(79) } else { Err(Jammed) }
    }
}

pub fn check() -> CheckResult {
    let log = CallLog::default();
    let mut fighter = adapt(Catapult(log.clone()));
    ensure_eq(
        fighter.name(),
        "Onager",
        "The adapter's `name` should return the machine's `model`.",
    )?;
    let damage = fighter.strike(3);
    ensure_eq(
        log.take(),
        ["fire(30)"],
        "`strike(3)` should call the machine once, with the roll converted to a power. These are the calls that the machine received:",
    )?;
    ensure_eq(
        damage,
        7,
        "The machine returned 79 tenths of a point. The adapter must convert the return value to whole points.",
    )?;
    ensure_eq(
        duel(&mut *fighter, 6),
        "Onager strikes for 0",
        "The machine returned `Err(Jammed)`. The adapter must convert that error to 0 damage.",
    )
}
