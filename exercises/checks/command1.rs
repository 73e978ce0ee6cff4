//! Gives the history a command that it has never heard of.

use tiltyard_exercises::{Check, ensure, same};

use crate::command1::{Command, History, Knight, Punch, Walk};

/// Nothing could work out from the result how things were before.
struct GoHome;

impl Command for GoHome {
    fn execute(&self, knight: &mut Knight) {
        knight.at = 0;
    }
}

pub fn check() -> Check {
    let (mut history, mut knight) = (History::default(), Knight::default());
    let stands = |at, spent| Knight { at, spent };
    history.execute(Box::new(Walk { steps: 7 }), &mut knight);
    history.execute(Box::new(Punch), &mut knight);
    history.execute(Box::new(Walk { steps: 5 }), &mut knight);
    same(
        &knight,
        &stands(9, 95),
        "A walk of 7, a punch and a walk of 5 should do as they did before.",
    )?;

    history.execute(Box::new(GoHome), &mut knight);
    ensure(history.undo(&mut knight), "The history has not kept a command that it ran.")?;
    same(
        &knight,
        &stands(9, 95),
        "Undo should work for any command, even a new one that sends him home.",
    )?;
    history.undo(&mut knight);
    same(&knight, &stands(7, 85), "Undo should take back a walk that the wall cut short.")?;
    ensure(history.redo(&mut knight), "An undone command should be kept for redo.")?;
    same(&knight, &stands(9, 95), "Redo should run the command that was undone last.")?;

    let mut other = stands(8, 0);
    history.replay(&mut other);
    same(
        other,
        stands(9, 55),
        "Replay should run the commands themselves on a knight who starts at 8.",
    )?;

    history.execute(Box::new(Punch), &mut knight);
    ensure(
        !history.redo(&mut knight),
        "After a new command, what was undone before it must be forgotten.",
    )?;
    let undos = (0..10).take_while(|_| history.undo(&mut knight)).count();
    same(
        (undos, knight),
        (4, Knight::default()),
        "Four commands stand, one of them redone. Each should be undone once.",
    )
}
