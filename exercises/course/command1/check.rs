//! Checks undo, redo and replay, including with a command that the student has not seen.

use tiltyard_exercises::{CheckResult, ensure, ensure_eq};

use super::answer::{Command, History, Knight, Punch, Walk};

/// A command with no inverse: the old position cannot be computed from the new one.
struct GoHome;

impl Command for GoHome {
    fn execute(&self, knight: &mut Knight) {
        knight.at = 0;
    }
}

pub fn check() -> CheckResult {
    let (mut history, mut knight) = (History::default(), Knight::default());
    let knight_at = |at, spent| Knight { at, spent };
    history.execute(Box::new(Walk { steps: 7 }), &mut knight);
    history.execute(Box::new(Punch), &mut knight);
    history.execute(Box::new(Walk { steps: 5 }), &mut knight);
    ensure_eq(
        &knight,
        &knight_at(9, 95),
        "A walk of 7, a punch and a walk of 5 should have the same effect as the functions in `before`.",
    )?;

    history.execute(Box::new(GoHome), &mut knight);
    ensure(
        history.undo(&mut knight),
        "`undo` returned false after a command was executed. The history must store each command.",
    )?;
    ensure_eq(
        &knight,
        &knight_at(9, 95),
        "Undo should work for any command. After a new kind of command that moves the knight to 0, it did not restore the knight.",
    )?;
    history.undo(&mut knight);
    ensure_eq(
        &knight,
        &knight_at(7, 85),
        "Undo should restore the knight after a walk that stopped early at the wall.",
    )?;
    ensure(
        history.redo(&mut knight),
        "`redo` returned false after an undo. The history must store the commands that were undone.",
    )?;
    ensure_eq(
        &knight,
        &knight_at(9, 95),
        "Redo should execute the command that was undone most recently.",
    )?;

    let mut other = knight_at(8, 0);
    history.replay(&mut other);
    ensure_eq(
        other,
        knight_at(9, 55),
        "`replay` should execute each command that has not been undone on the other knight, who starts at 8.",
    )?;

    history.execute(Box::new(Punch), &mut knight);
    ensure(
        !history.redo(&mut knight),
        "Executing a new command must clear the redo stack, so `redo` should return false.",
    )?;
    let undos = (0..10).take_while(|_| history.undo(&mut knight)).count();
    ensure_eq(
        (undos, knight),
        (4, Knight::default()),
        "The history should now hold four commands, including one that was redone. These are the number of successful undos, and the knight after them:",
    )
}
