//! Blesses, undoes and saves in the real game.

use tiltyard_exercises::{Check, ensure, play, same, sandbox};

use crate::command2::Homework;

pub fn check() -> Check {
    let sandbox = sandbox(Homework)?;
    let has_verb = sandbox.play("plugins", &[]).text().contains("Bless");
    ensure(
        has_verb,
        "No verb makes a command of the word Bless. Write the command, and register a verb.",
    )?;
    let lines = ["Warrior Ada 5", "Warrior Bors 3", "Bless Ada", "Bless Bors"];
    sandbox.check_undo("warriors", &lines)?;

    let played = play(&sandbox, "warriors -", &[&lines[..3], &["Status"]].concat())?;
    let roster: Vec<_> =
        played.text().lines().filter(|line| line.starts_with("Warrior: ")).collect();
    same(
        roster,
        ["Warrior: Ada, strength: 10", "Warrior: Bors, strength: 3"],
        "Bless Ada should double her strength.",
    )?;
    let twice = sandbox.play("warriors -", &["Warrior Ada 5", "Bless Ada", "Bless Ada"]);
    ensure(
        twice.errors().contains(":3:"),
        "A second blessing should fail: `execute` returns an `Err`.",
    )?;

    let undone = play(&sandbox, "", &["warriors", "Warrior Ada 5", "Bless Ada", "undo"])?;
    ensure(
        undone.text().contains("Undone: Bless Ada"),
        "The history shows a command by its `Display`, which should be: Bless Ada",
    )?;
    Ok(sandbox.check_game("warriors", &lines)?)
}
