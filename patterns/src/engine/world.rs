//! The world: every game in progress, and which of them is being played.

use std::collections::BTreeMap;

use super::game_name::GameName;
use super::in_play::InPlay;
use crate::support::Problem;

/// At most one game of each name.
#[derive(Default)]
pub struct World {
    games: BTreeMap<GameName, InPlay>,
    active: Option<GameName>,
}

impl World {
    /// Adds a game, replacing any other of its name, and makes it the active one.
    pub fn insert(&mut self, game: InPlay) {
        self.active = Some(game.name);
        self.games.insert(game.name, game);
    }

    /// Adds the games of `other`, replacing those of the same names. Its active game stays active.
    pub fn merge(&mut self, other: Self) {
        self.games.extend(other.games);
        self.active = other.active.or(self.active);
    }

    /// Makes the game called `name` the active one. Returns false if it is not in progress.
    pub fn activate(&mut self, name: GameName) -> bool {
        let is_in_progress = self.games.contains_key(&name);
        if is_in_progress {
            self.active = Some(name);
        }
        is_in_progress
    }

    /// The game called `name`, if it is in progress.
    pub fn get(&self, name: GameName) -> Option<&InPlay> {
        self.games.get(&name)
    }

    /// The games of one kind, starting with the plain one.
    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = &InPlay> {
        self.games().filter(move |game| game.name.kind == kind)
    }

    /// The game that is being played.
    pub fn active(&self) -> Option<&InPlay> {
        self.get(self.active?)
    }

    /// The game that is being played.
    pub fn active_mut(&mut self) -> Option<&mut InPlay> {
        self.games.get_mut(&self.active?)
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
        describe(self.games().map(|one| format!("{} ({})", one.name, one.game.status())))
    }
}

/// Joins the descriptions of some games into one line.
pub(super) fn describe(games: impl Iterator<Item = String>) -> String {
    games.reduce(|line, game| format!("{line}, {game}")).unwrap_or_else(|| "no game".into())
}

fn no_game() -> Problem {
    Problem::new("no game is in progress")
}
