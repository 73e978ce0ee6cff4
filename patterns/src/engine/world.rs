//! The world: every game in progress, and which of them is being played.

use std::collections::BTreeMap;

use super::contents::Contents;
use super::in_play::InPlay;
use crate::support::Problem;

/// At most one game of each kind.
#[derive(Default)]
pub struct World {
    games: BTreeMap<&'static str, InPlay>,
    active: Option<&'static str>,
}

impl World {
    /// Adds a game, in place of any other of its kind, and makes it the active one.
    pub fn insert(&mut self, game: InPlay) {
        self.active = Some(game.kind.name);
        self.games.insert(game.kind.name, game);
    }

    /// Makes the game called `name` the active one, if it is in progress. Says whether it is.
    pub fn activate(&mut self, name: &str) -> bool {
        let found = self.games.get_key_value(name).map(|(name, _)| *name);
        self.active = found.or(self.active);
        found.is_some()
    }

    /// The game called `name`, if it is in progress.
    pub fn get(&self, name: &str) -> Option<&InPlay> {
        self.games.get(name)
    }

    /// The game that is being played.
    pub fn active(&self) -> Option<&InPlay> {
        self.get(self.active?)
    }

    /// The game that is being played.
    pub fn active_mut(&mut self) -> Option<&mut InPlay> {
        self.games.get_mut(self.active?)
    }

    /// The game that is being played.
    ///
    /// # Errors
    /// If there is none.
    pub fn playing(&self) -> Result<&InPlay, Problem> {
        self.active().ok_or_else(no_game)
    }

    /// As [`playing`](Self::playing).
    ///
    /// # Errors
    /// If there is none.
    #[inline]
    pub fn playing_mut(&mut self) -> Result<&mut InPlay, Problem> {
        self.active_mut().ok_or_else(no_game)
    }

    /// Every game in progress, in order of name.
    pub fn games(&self) -> impl Iterator<Item = &InPlay> {
        self.games.values()
    }

    /// Where each game stands, on one line.
    pub fn status(&self) -> String {
        let each = self.games().map(|one| (one.kind.name.into(), Some(one.game.status())));
        Contents(each.collect()).to_string()
    }
}

fn no_game() -> Problem {
    Problem::new("no game is in progress")
}
