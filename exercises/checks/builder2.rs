//! Asks the compiler which forges can build, and strikes with what they have built.

use tiltyard::knight::Attack;
use tiltyard::{Plugin, Registrar};
use tiltyard_exercises::{Blow, Check, Lacking, blow, can_build, ensure, same, sandbox};

use crate::builder2::{Forge, Homework};

struct Smith;

impl Plugin for Smith {
    fn name(&self) -> &'static str {
        "smith"
    }

    fn register(&self, registrar: &mut Registrar) {
        let flail: Attack =
            Forge::new("flail").cell(0, 1).price(45).cell(-1, 0).letter('K').build();
        registrar.add(flail);
    }
}

pub fn check() -> Check {
    let new = || Forge::new("flail");
    for (lacks, builds) in [
        ("letter", can_build(|| new().price(45).cell(1, 0).build())),
        ("price", can_build(|| new().letter('K').cell(1, 0).build())),
        ("cell", can_build(|| new().letter('K').price(45).build())),
    ] {
        ensure(
            !builds,
            format!(
                "A forge with no {lacks} has a `build`. Its type should say what it lacks, so that this call does not compile."
            ),
        )?;
    }
    let flail = Blow { cost: 45, cells: vec![(-1, 0), (0, 1)] };
    same(
        blow(&sandbox(Smith)?, "K")?,
        flail,
        "A flail was forged by .cell(0, 1).price(45).cell(-1, 0).letter('K'). Each step must carry over the parts that were given before it. Cells are (ahead, right).",
    )?;
    let lance = Blow { cost: 65, cells: vec![(2, 0), (3, 0)] };
    same(blow(&sandbox(Homework)?, "N")?, lance, "Your plugin should add the lance of the task.")
}
