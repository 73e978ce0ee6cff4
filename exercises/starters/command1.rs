//! command1: moves that can be kept
//!
//! In `before`, a move is a call, and each has a second function that undoes it.
//! Make each move a `Command`, and write a `History` that works for any command.
//!
//! - `undo` and `redo` say whether there was anything to undo or to redo.
//! - A new command makes the history forget what was undone.
//! - `replay` plays the commands that stand on another knight.
//!
//! A command has no undo of its own. The knight is small, and is `Clone`.

/// No walk goes further.
const WALL: u32 = 9;

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Knight {
    pub at: u32,
    pub spent: u32,
}

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    use super::{Knight, WALL};

    // ANCHOR: before
    pub fn walk(knight: &mut Knight, steps: u32) {
        let steps = steps.min(WALL - knight.at);
        knight.at += steps;
        knight.spent += 5 * steps;
    }

    pub fn undo_walk(knight: &mut Knight, steps: u32) {
        knight.at -= steps;
        knight.spent -= 5 * steps;
    }

    pub fn punch(knight: &mut Knight) {
        knight.spent += 50;
    }

    pub fn undo_punch(knight: &mut Knight) {
        knight.spent -= 50;
    }
    // ANCHOR_END: before
}

pub trait Command {
    fn execute(&self, knight: &mut Knight);
}

pub struct Walk {
    pub steps: u32,
}

impl Command for Walk {
    fn execute(&self, knight: &mut Knight) {
        todo!("walk, as far as the wall")
    }
}

pub struct Punch;

impl Command for Punch {
    fn execute(&self, knight: &mut Knight) {
        todo!("pay for a punch")
    }
}

#[derive(Default)]
pub struct History {
    // Your fields go here.
}

impl History {
    pub fn execute(&mut self, command: Box<dyn Command>, knight: &mut Knight) {
        todo!("run the command, and keep it with what undo will need")
    }

    pub fn undo(&mut self, knight: &mut Knight) -> bool {
        todo!("take back the latest command")
    }

    pub fn redo(&mut self, knight: &mut Knight) -> bool {
        todo!("run the command that was last undone")
    }

    pub fn replay(&self, other: &mut Knight) {
        todo!("run each command that stands")
    }
}
