//! Founds a farm with the new rooms, and sees who is born.

use tiltyard::{Creator, Extension};
use tiltyard_exercises::{Check, play, same, sandbox};

use crate::factory2::{Homework, kinds};

pub fn check() -> Check {
    let (sandbox, kinds) = (sandbox(Homework)?, kinds());
    for (caste, role, share) in [("harvester", "forager", 3), ("veteran", "warrior", 1)] {
        let kind = kinds.iter().find(|kind| kind.name() == caste);
        let kind = kind.ok_or(format!("No factory makes a room for the caste \"{caste}\"."))?;
        same(
            kind.create(()).share().get(),
            share,
            format!("The {caste}s' room has another share."),
        )?;

        let farm = play(&sandbox, "ants --seed 1 --hills 2 --cycles 1", &[])?;
        let births = farm.events("ants::born");
        let born = births.iter().find(|born| born.field("caste") == Some(caste.to_owned()));
        let found: String = born.and_then(|born| born.field("role")).unwrap_or_default();
        same(
            found,
            role,
            format!("The factory method of the {caste}s' room makes the wrong product."),
        )?;
    }
    Ok(sandbox.check_room("veteran")?)
}
