//! Asks the compiler which builders can build.

use tiltyard_exercises::{Check, Lacking, can_build, ensure, same};

use crate::builder1::{Hill, HillBuilder};

pub fn check() -> Check {
    let new = HillBuilder::new;
    for (lacks, builds) in [
        ("site", can_build(|| new().name("Fern").food(2).build())),
        ("name", can_build(|| new().site((1, 2)).build())),
    ] {
        ensure(
            !builds,
            format!(
                "A builder with no {lacks} has a `build`. Its type should say what it lacks, so that this call does not compile."
            ),
        )?;
    }
    let fern = |food| Hill { site: (1, 2), name: "Fern".into(), food };
    let built: Hill = new().site((1, 2)).name("Fern").build();
    same(built, fern(1), "The hill should have the parts that were given, and 1 food.")?;
    let built: Hill = new().food(5).name("Fern").site((1, 2)).build();
    same(built, fern(5), "Each step must carry over the parts that were given before it.")
}
