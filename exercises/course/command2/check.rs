//! Uses the new verb in the real game, with undo and saving.

use tiltyard_exercises::{CheckResult, Games, ensure, ensure_eq};

use super::answer::Homework;

pub fn check() -> CheckResult {
    let games = Games::with(Homework)?;
    ensure(
        games.has("Bless"),
        "No verb called Bless is registered. Write the command, and pass a `Verb` for it to `registrar.add`.",
    )?;
    let after_blessing = |lines: &[&str]| {
        let start = ["warriors", "Warrior Ada 5", "Warrior Bors 3", "Bless Ada"];
        games.try_play(&[&start, lines, &["Status"]].concat())
    };
    // Returns the number of errors, and the strengths of Ada and Bors.
    let outcome = |lines: &[&str]| {
        let played = after_blessing(lines);
        let status = played.lines("warriors::status");
        let strengths =
            status.iter().filter_map(|line| line.split_once("strength: ")?.1.parse().ok());
        (played.events("shell::error").len(), strengths.collect::<Vec<u64>>())
    };
    let cases: [(&[&str], _, _, _); 6] = [
        (&[], 0, [10, 3], "`Bless Ada` should double Ada's strength, and change nobody else's."),
        (
            &["undo", "Bless Ada", "undo", "redo"],
            0,
            [10, 3],
            "The command behaves differently after an undo, so it has state that undo does not restore.",
        ),
        (&["Bless Bors"], 0, [10, 6], "Each warrior can be blessed once."),
        (&["Bless Ada"], 1, [10, 3], "Blessing the same warrior twice should return an `Err`."),
        (&["undo"], 0, [5, 3], "Undo should restore the strength."),
        (
            &["save", "load", "Bless Ada"],
            1,
            [10, 3],
            "After a save and a load, the game should still know who has been blessed.",
        ),
    ];
    for (lines, errors, strengths, message) in cases {
        let typed = [&["Bless Ada"], lines].concat().join("; ");
        ensure_eq(
            outcome(lines),
            (errors, strengths.to_vec()),
            format!(
                "{message}\nAda had 5 and Bors had 3. These are the number of errors and their strengths after '{typed}':"
            ),
        )?;
    }
    ensure_eq(
        after_blessing(&["undo"]).lines("warriors::undone"),
        ["Undone: Bless Ada"],
        "The history prints a command with its `Display` implementation, which should write: Bless Ada",
    )
}
