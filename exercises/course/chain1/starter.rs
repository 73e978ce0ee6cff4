/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    pub fn answer(line: &str) -> Option<String> {
        if line == "save" {
            Some("Saved.".into())
        } else if line == "quit" {
            Some("Goodbye.".into())
        } else if ["U", "D", "L", "R"].contains(&line) {
            Some(format!("The knight turns {line}."))
        } else {
            None
        }
    }
}

pub trait Handler {
    /// Returns the answer to `line`, or `None` to pass the line to the next handler.
    fn handle(&mut self, line: &str) -> Option<String>;
}

pub struct SessionWords;

impl Handler for SessionWords {
    fn handle(&mut self, line: &str) -> Option<String> {
        todo!("handle save and quit, and return None for any other line")
    }
}

pub struct Moves;

impl Handler for Moves {
    fn handle(&mut self, line: &str) -> Option<String> {
        todo!("handle U, D, L and R, and return None for any other line")
    }
}

pub fn pass_down(chain: &mut [&mut dyn Handler], line: &str) -> Option<String> {
    todo!("call each handler in order, until one returns Some")
}
