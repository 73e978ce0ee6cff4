//! Checks that `build` exists only on a complete builder, and that no step loses a value.

use tiltyard_exercises::{CheckResult, FallbackBuild, can_build, ensure, ensure_eq};

use super::answer::{Hill, HillBuilder};

pub fn check() -> CheckResult {
    let new = HillBuilder::new;
    for (missing, compiles) in [
        ("site", can_build(|| new().name("Fern").food(2).build())),
        ("name", can_build(|| new().site((1, 2)).build())),
    ] {
        ensure(
            !compiles,
            format!(
                "A builder with no {missing} has a `build` method. Use the builder's type to track which parts are set, so that this call does not compile."
            ),
        )?;
    }
    let fern = |food| Hill { site: (1, 2), name: "Fern".into(), food };
    let built: Hill = new().site((1, 2)).name("Fern").build();
    ensure_eq(
        built,
        fern(1),
        "The hill should have the site and the name that were set, and the default food of 1.",
    )?;
    let built: Hill = new().food(5).name("Fern").site((1, 2)).build();
    ensure_eq(built, fern(5), "Each builder method must keep the values that were set before it.")
}
