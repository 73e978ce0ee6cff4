//! Starts an ant farm with the new rooms, and checks which ants are born.

use tiltyard::{Creator, Extension};
use tiltyard_exercises::{CheckResult, Games, ensure_different_types, ensure_eq};

use super::answer::{Homework, kinds};

pub fn check() -> CheckResult {
    let (games, kinds) = (Games::with(Homework)?, kinds());
    for (caste, role, share) in [("harvester", "forager", 3), ("veteran", "warrior", 1)] {
        let kind = kinds.iter().find(|kind| kind.name() == caste);
        let kind =
            kind.ok_or(format!("`kinds` returns no `RoomKind` for the caste \"{caste}\"."))?;
        ensure_eq(
            kind.create(()).share().get(),
            share,
            format!("The room for the caste \"{caste}\" has the wrong `share`."),
        )?;

        let farm = games.play(&["ants --seed 1 --hills 2", "run 1"])?;
        let births = farm.events("ants::born");
        let born = births.iter().find(|born| born.field("caste") == Some(caste.to_owned()));
        let found: String = born.and_then(|born| born.field("role")).unwrap_or_default();
        ensure_eq(
            found,
            role,
            format!(
                "The factory method `hatch` for the caste \"{caste}\" creates the wrong kind of ant."
            ),
        )?;
        games.check_room(caste)?;
    }
    ensure_different_types(
        &kinds.iter().map(|kind| kind.create(())).collect::<Vec<_>>(),
        "Both rooms have the same type. Write a `Room` type for each caste, so that `hatch` needs no `if` or `match`.",
    )
}
