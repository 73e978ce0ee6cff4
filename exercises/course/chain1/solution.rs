//! A solution to chain1.

pub trait Handler {
    /// Returns the answer to `line`, or `None` to pass the line to the next handler.
    fn handle(&mut self, line: &str) -> Option<String>;
}

pub struct SessionWords;

impl Handler for SessionWords {
    fn handle(&mut self, line: &str) -> Option<String> {
        match line {
            "save" => Some("Saved.".into()),
            "quit" => Some("Goodbye.".into()),
            _ => None,
        }
    }
}

pub struct Moves;

impl Handler for Moves {
    fn handle(&mut self, line: &str) -> Option<String> {
        ["U", "D", "L", "R"].contains(&line).then(|| format!("The knight turns {line}."))
    }
}

pub fn pass_down(chain: &mut [&mut dyn Handler], line: &str) -> Option<String> {
    chain.iter_mut().find_map(|handler| handler.handle(line))
}
