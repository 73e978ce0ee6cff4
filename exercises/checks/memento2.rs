//! Marks and recalls in the real game, with a save in between.

use tiltyard_exercises::{Check, play, same, sandbox};

use crate::memento2::Homework;

pub fn check() -> Check {
    let sandbox = sandbox(Homework)?;
    let roster = |lines: &[&str]| -> Check<Vec<String>> {
        let start = ["warriors", "Warrior Ada 9 Warrior Bors 4 Mark"];
        let played = play(&sandbox, "", &[&start, lines, &["Status"]].concat())?;
        let warriors = played.text().lines().filter_map(|line| line.strip_prefix("Warrior: "));
        Ok(warriors.map(|line| line.replace(", strength:", "")).collect())
    };
    let marked = ["Ada 9", "Bors 4"];
    same(
        roster(&["Battle Ada Bors", "Recall"])?,
        marked,
        "Recall should bring back the strengths from before a battle.",
    )?;
    same(
        roster(&["Warrior Cai 1", "Recall"])?,
        marked,
        "A warrior who came after the mark is still there. A snapshot also says who was not.",
    )?;
    same(
        roster(&["Battle Ada Bors", "Mark", "Battle Ada Ada", "Recall"])?,
        ["Ada 5", "Bors 0"],
        "Each snapshot should hold its own moment.",
    )?;
    same(
        roster(&["Battle Ada Bors", "save", "load", "Recall"])?,
        marked,
        "A snapshot must be whole after a save and a load. All of it has to be in saved fields.",
    )?;
    Ok(sandbox.check_undo("warriors", &["Warrior Ada 9", "Mark", "Warrior Bors 4", "Recall"])?)
}
