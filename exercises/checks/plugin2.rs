//! Uses the pitchfork in the real game.

use tiltyard_exercises::{AttackEffect, CheckResult, ensure, ensure_eq, sandbox, try_attack};

use crate::plugin2::Homework;

pub fn check() -> CheckResult {
    let sandbox = sandbox(Homework)?;
    ensure(
        sandbox.play("plugins", &[]).text().contains("pitchfork"),
        "No attack called \"pitchfork\" is registered. Create it, and pass it to `registrar.add`.",
    )?;
    let expected = AttackEffect { cost: 75, cells: vec![(1, -1), (1, 1)] };
    ensure_eq(
        try_attack(&sandbox, "P")?,
        expected,
        "In the real game, the attack P has the wrong price or the wrong cells. Cells are (ahead, right).",
    )
}
