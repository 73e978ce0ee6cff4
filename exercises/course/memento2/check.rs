//! Uses `Mark` and `Recall` in the real game, including after a save and a load.

use tiltyard_exercises::{CheckResult, Games, ensure_eq};

use super::answer::Homework;

pub fn check() -> CheckResult {
    let games = Games::with(Homework)?;
    let roster = |lines: &[&str]| -> CheckResult<Vec<String>> {
        let start = ["warriors", "Warrior Ada 9 Warrior Bors 4 Mark"];
        let played = games.play(&[&start, lines, &["Status"]].concat())?;
        let status = played.lines("warriors::status");
        let warriors = status.iter().filter_map(|line| line.strip_prefix("Warrior: "));
        Ok(warriors.map(|line| line.replace(", strength:", "")).collect())
    };
    let marked = ["Ada 9", "Bors 4"];
    ensure_eq(
        roster(&["Battle Ada Bors", "Recall"])?,
        marked,
        "`Recall` should restore the strengths that the warriors had at `Mark`, before a battle.",
    )?;
    ensure_eq(
        roster(&["Warrior Cai 1", "Recall"])?,
        marked,
        "A warrior who was added after `Mark` is still there. `restore` must remove warriors who are not in the snapshot.",
    )?;
    ensure_eq(
        roster(&["Battle Ada Bors", "Mark", "Battle Ada Ada", "Recall"])?,
        ["Ada 5", "Bors 0"],
        "After two marks, `Recall` should restore the second. Each snapshot needs its own copy of the state.",
    )?;
    ensure_eq(
        roster(&["Battle Ada Bors", "save", "load", "Recall"])?,
        marked,
        "A snapshot must still work after a save and a load. Store all of its data in fields that are serialised.",
    )?;
    ensure_eq(
        roster(&["Battle Ada Bors", "Recall", "undo", "Recall"])?,
        marked,
        "A snapshot must still work after `Recall` is undone. Store all of its data in its fields.",
    )
}
