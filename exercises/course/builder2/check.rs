//! Checks that `build` exists only on a complete forge, and uses its attacks in the real game.

use tiltyard::knight::Attack;
use tiltyard::{Plugin, Registrar};
use tiltyard_exercises::{
    AttackEffect, CheckResult, FallbackBuild, Games, can_build, ensure, ensure_eq,
};

use super::answer::{Forge, Homework};

/// Registers an attack whose parts are set in an unusual order.
struct FlailPlugin;

impl Plugin for FlailPlugin {
    fn name(&self) -> &'static str {
        "smith"
    }

    fn register(&self, registrar: &mut Registrar) {
        let flail: Attack =
            Forge::new("flail").cell(0, 1).price(45).cell(-1, 0).letter('K').build();
        registrar.add(flail);
    }
}

pub fn check() -> CheckResult {
    let new = || Forge::new("flail");
    for (missing, compiles) in [
        ("letter", can_build(|| new().price(45).cell(1, 0).build())),
        ("price", can_build(|| new().letter('K').cell(1, 0).build())),
        ("cell", can_build(|| new().letter('K').price(45).build())),
    ] {
        ensure(
            !compiles,
            format!(
                "A forge with no {missing} has a `build` method. Use the builder's type to track which parts are set, so that this call does not compile."
            ),
        )?;
    }
    let flail = AttackEffect { cost: 45, cells: vec![(-1, 0), (0, 1)] };
    ensure_eq(
        Games::with(FlailPlugin)?.try_attack("K")?,
        flail,
        "Each builder method must keep the values that were set before it. This attack was built with .cell(0, 1).price(45).cell(-1, 0).letter('K'). Cells are (ahead, right).",
    )?;
    let lance = AttackEffect { cost: 65, cells: vec![(2, 0), (3, 0)] };
    ensure_eq(
        Games::with(Homework)?.try_attack("N")?,
        lance,
        "Your plugin should register the lance exactly as the task shows it. Cells are (ahead, right).",
    )
}
