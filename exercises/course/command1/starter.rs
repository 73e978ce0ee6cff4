/// The position of the wall. The knight cannot walk past it.
const WALL: u32 = 9;

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Knight {
    pub at: u32,
    pub spent: u32,
}

/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    use super::{Knight, WALL};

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
}

pub trait Command {
    fn execute(&self, knight: &mut Knight);
}

pub struct Walk {
    pub steps: u32,
}

impl Command for Walk {
    fn execute(&self, knight: &mut Knight) {
        todo!("walk as `before::walk` does")
    }
}

pub struct Punch;

impl Command for Punch {
    fn execute(&self, knight: &mut Knight) {
        todo!("punch as `before::punch` does")
    }
}

#[derive(Default)]
pub struct History {
    // Your fields go here.
}

impl History {
    pub fn execute(&mut self, command: Box<dyn Command>, knight: &mut Knight) {
        todo!("execute the command, and store it with whatever undo needs")
    }

    pub fn undo(&mut self, knight: &mut Knight) -> bool {
        todo!("undo the last command")
    }

    pub fn redo(&mut self, knight: &mut Knight) -> bool {
        todo!("execute the command that was undone most recently")
    }

    pub fn replay(&self, other: &mut Knight) {
        todo!("execute each command that has not been undone")
    }
}
