/// A function that starts a game, and returns the game's first line of output.
pub type Start = fn() -> String;

fn start_ants() -> String {
    "Four hills are founded.".into()
}

fn start_knight() -> String {
    "Make your move:".into()
}

/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    use super::{start_ants, start_knight};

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
}

pub trait Plugin {
    fn name(&self) -> &'static str;
    fn register(&self, registrar: &mut Registrar);
}

/// Collects the games that one plugin adds.
#[derive(Default)]
pub struct Registrar {
    // Your fields go here.
}

impl Registrar {
    pub fn add(&mut self, game: &'static str, start: Start) {
        todo!("store the game's name and its start function")
    }
}

pub struct Program {
    // Your fields go here.
}

impl Program {
    pub fn assemble(plugins: &[&dyn Plugin]) -> Result<Self, String> {
        todo!("call `register` on each plugin, and collect the games")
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
        todo!("add the game ants, which `start_ants` starts")
    }
}

pub struct Knight;

impl Plugin for Knight {
    fn name(&self) -> &'static str {
        "Knight"
    }

    fn register(&self, registrar: &mut Registrar) {
        todo!("add the game knight, which `start_knight` starts")
    }
}
