//! Uses the pitchfork in the real game.

use tiltyard_exercises::{AttackEffect, CheckResult, Games, ensure, ensure_eq};

use super::answer::Homework;

pub fn check() -> CheckResult {
    let games = Games::with(Homework)?;
    ensure(
        games.has("pitchfork"),
        "No attack called \"pitchfork\" is registered. Create it, and pass it to `registrar.add`.",
    )?;
    let expected = AttackEffect { cost: 75, cells: vec![(1, -1), (1, 1)] };
    ensure_eq(
        games.try_attack("P")?,
        expected,
        "In the real game, the attack P has the wrong price or the wrong cells. Cells are (ahead, right).",
    )
}
