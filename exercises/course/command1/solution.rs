//! A solution to command1.

/// The position of the wall. The knight cannot walk past it.
const WALL: u32 = 9;

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Knight {
    pub at: u32,
    pub spent: u32,
}

pub trait Command {
    fn execute(&self, knight: &mut Knight);
}

pub struct Walk {
    pub steps: u32,
}

impl Command for Walk {
    fn execute(&self, knight: &mut Knight) {
        let steps = self.steps.min(WALL - knight.at);
        knight.at += steps;
        knight.spent += 5 * steps;
    }
}

pub struct Punch;

impl Command for Punch {
    fn execute(&self, knight: &mut Knight) {
        knight.spent += 50;
    }
}

#[derive(Default)]
pub struct History {
    /// Each executed command, with a copy of the knight from just before it.
    done: Vec<(Box<dyn Command>, Knight)>,
    undone: Vec<Box<dyn Command>>,
}

impl History {
    pub fn execute(&mut self, command: Box<dyn Command>, knight: &mut Knight) {
        self.run(command, knight);
        self.undone.clear();
    }

    pub fn undo(&mut self, knight: &mut Knight) -> bool {
        let Some((command, before)) = self.done.pop() else { return false };
        *knight = before;
        self.undone.push(command);
        true
    }

    pub fn redo(&mut self, knight: &mut Knight) -> bool {
        let Some(command) = self.undone.pop() else { return false };
        self.run(command, knight);
        true
    }

    pub fn replay(&self, other: &mut Knight) {
        for (command, _) in &self.done {
            command.execute(other);
        }
    }

    fn run(&mut self, command: Box<dyn Command>, knight: &mut Knight) {
        let before = knight.clone();
        command.execute(knight);
        self.done.push((command, before));
    }
}
