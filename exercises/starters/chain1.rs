//! chain1: a line goes down a chain
//!
//! In `before`, one function knows every word, and their order is fixed. Split it
//! into two `Handler`s, and write `pass_down`, which asks a chain of any handlers.
//!
//! - `SessionWords` takes "save" and "quit", and `Moves` the four directions.
//! - The first handler that answers has taken the line. No later one sees it.

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    // ANCHOR: before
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
    // ANCHOR_END: before
}

pub trait Handler {
    /// The answer to `line`, or `None` to pass it on.
    fn handle(&mut self, line: &str) -> Option<String>;
}

pub struct SessionWords;

impl Handler for SessionWords {
    fn handle(&mut self, line: &str) -> Option<String> {
        todo!("answer the session's own words, and no others")
    }
}

pub struct Moves;

impl Handler for Moves {
    fn handle(&mut self, line: &str) -> Option<String> {
        todo!("answer the knight's moves, and nothing else")
    }
}

pub fn pass_down(chain: &mut [&mut dyn Handler], line: &str) -> Option<String> {
    todo!("ask each handler in turn, until one answers")
}
