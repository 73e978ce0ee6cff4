//! Strikes with the pitchfork in the real game.

use tiltyard_exercises::{Blow, Check, blow, ensure, same, sandbox};

use crate::plugin2::Homework;

pub fn check() -> Check {
    let sandbox = sandbox(Homework)?;
    ensure(
        sandbox.play("plugins", &[]).text().contains("pitchfork"),
        "The registry has no \"pitchfork\". A plugin adds only what it gives to the registrar.",
    )?;
    let expected = Blow { cost: 75, cells: vec![(1, -1), (1, 1)] };
    same(
        blow(&sandbox, "P")?,
        expected,
        "Typed in the real game, P has the wrong price or cells. Cells are (ahead, right).",
    )
}
