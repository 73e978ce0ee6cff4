//! Uses the new verb in the real game, with undo and saving.

use tiltyard_exercises::{CheckResult, ensure, ensure_eq, play, sandbox};

use crate::command2::Homework;

pub fn check() -> CheckResult {
    let sandbox = sandbox(Homework)?;
    let has_verb = sandbox.play("plugins", &[]).text().contains("Bless");
    ensure(
        has_verb,
        "No verb called Bless is registered. Write the command, and add a `Verb` for it in `register`.",
    )?;
    let lines = ["Warrior Ada 5", "Warrior Bors 3", "Bless Ada", "Bless Bors"];
    sandbox.check_undo("warriors", &lines)?;

    let played = play(&sandbox, "warriors -", &[&lines[..3], &["Status"]].concat())?;
    let roster: Vec<_> =
        played.text().lines().filter(|line| line.starts_with("Warrior: ")).collect();
    ensure_eq(
        roster,
        ["Warrior: Ada, strength: 10", "Warrior: Bors, strength: 3"],
        "`Bless Ada` should double Ada's strength, and change nobody else's.",
    )?;
    let twice = sandbox.play("warriors -", &["Warrior Ada 5", "Bless Ada", "Bless Ada"]);
    ensure(
        twice.errors().contains(":3:"),
        "Blessing the same warrior twice should fail: `execute` should return an `Err`.",
    )?;

    let undone = play(&sandbox, "", &["warriors", "Warrior Ada 5", "Bless Ada", "undo"])?;
    ensure(
        undone.text().contains("Undone: Bless Ada"),
        "The history prints a command with its `Display` implementation, which should write: Bless Ada",
    )?;
    Ok(sandbox.check_game("warriors", &lines)?)
}
