//! plugin1: a program that lists no games
//!
//! In `before`, `menu` and `start` each list the games. Write a `Program` that
//! knows none, and gets them from the plugins that it is assembled from.
//!
//! - `Ants` adds the game "ants", and `Knight` the game "knight".
//! - The menu is in alphabetical order, whatever the order of the plugins.
//! - If two plugins add the same name, `assemble` fails, and names them both.

/// Starts a game, and gives its first words.
pub type Start = fn() -> String;

fn start_ants() -> String {
    "Four hills are founded.".into()
}

fn start_knight() -> String {
    "Make your move:".into()
}

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    use super::{start_ants, start_knight};

    // ANCHOR: before
    pub fn menu() -> Vec<&'static str> {
        vec!["ants", "knight"]
    }

    pub fn start(game: &str) -> Option<String> {
        match game {
            "ants" => Some(start_ants()),
            "knight" => Some(start_knight()),
            _ => None,
        }
    }
    // ANCHOR_END: before
}

pub trait Plugin {
    fn name(&self) -> &'static str;
    fn register(&self, registrar: &mut Registrar);
}

/// Collects what one plugin adds.
#[derive(Default)]
pub struct Registrar {
    // Your fields go here.
}

impl Registrar {
    pub fn add(&mut self, game: &'static str, start: Start) {
        todo!("keep the game")
    }
}

pub struct Program {
    // And here.
}

impl Program {
    pub fn assemble(plugins: &[&dyn Plugin]) -> Result<Self, String> {
        todo!("let each plugin register, and gather what it has added")
    }

    pub fn menu(&self) -> Vec<&'static str> {
        todo!("list the games that plugins have added")
    }

    pub fn start(&self, game: &str) -> Option<String> {
        todo!("find the game by its name, and start it")
    }
}

pub struct Ants;

impl Plugin for Ants {
    fn name(&self) -> &'static str {
        "Ants"
    }

    fn register(&self, registrar: &mut Registrar) {
        todo!("add the ant farm")
    }
}

pub struct Knight;

impl Plugin for Knight {
    fn name(&self) -> &'static str {
        "Knight"
    }

    fn register(&self, registrar: &mut Registrar) {
        todo!("add the knight")
    }
}
