//! A solution to plugin1.

use std::collections::BTreeMap;

/// A function that starts a game, and returns the game's first line of output.
pub type Start = fn() -> String;

fn start_ants() -> String {
    "Four hills are founded.".into()
}

fn start_knight() -> String {
    "Make your move:".into()
}

pub trait Plugin {
    fn name(&self) -> &'static str;
    fn register(&self, registrar: &mut Registrar);
}

/// Collects the games that one plugin adds.
#[derive(Default)]
pub struct Registrar {
    games: Vec<(&'static str, Start)>,
}

impl Registrar {
    pub fn add(&mut self, game: &'static str, start: Start) {
        self.games.push((game, start));
    }
}

pub struct Program {
    /// Maps each game's name to the name of its plugin and its start function.
    games: BTreeMap<&'static str, (&'static str, Start)>,
}

impl Program {
    pub fn assemble(plugins: &[&dyn Plugin]) -> Result<Self, String> {
        let mut games = BTreeMap::new();
        for plugin in plugins {
            let (name, mut registrar) = (plugin.name(), Registrar::default());
            plugin.register(&mut registrar);
            for (game, start) in registrar.games {
                if let Some((other, _)) = games.insert(game, (name, start)) {
                    return Err(format!("{other} and {name} both add the game {game}"));
                }
            }
        }
        Ok(Self { games })
    }

    pub fn menu(&self) -> Vec<&'static str> {
        self.games.keys().copied().collect()
    }

    pub fn start(&self, game: &str) -> Option<String> {
        self.games.get(game).map(|(_, start)| start())
    }
}

pub struct Ants;

impl Plugin for Ants {
    fn name(&self) -> &'static str {
        "Ants"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add("ants", start_ants);
    }
}

pub struct Knight;

impl Plugin for Knight {
    fn name(&self) -> &'static str {
        "Knight"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add("knight", start_knight);
    }
}
