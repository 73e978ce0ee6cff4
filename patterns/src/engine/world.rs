//! The world: every game in progress, and which of them is being played.

use derive_more::Display;

use super::instance::GameInstance;
use crate::support::Problem;

/// All games in progress. There is at most one game of each name.
#[derive(Default)]
pub struct World {
    /// Sorted by name.
    games: Vec<GameInstance>,
    /// An index into `games`. The active game is needed for every line, so this avoids a search.
    active: Option<usize>,
}

impl World {
    /// Adds a game and makes it the active one. It replaces any game with the same name.
    pub fn insert(&mut self, game: GameInstance) {
        let position = self.position(game.name);
        match position {
            Ok(index) => self.games[index] = game,
            Err(index) => self.games.insert(index, game),
        }
        self.active = Some(position.unwrap_or_else(|index| index));
    }

    /// Adds the games of `other`, replacing those of the same names. Its active game stays active.
    pub fn merge(&mut self, other: Self) {
        let active = other.active().or(self.active()).map(|game| game.name);
        for game in other.games {
            self.insert(game);
        }
        self.active = active.and_then(|name| self.position(name).ok());
    }

    /// Makes the game called `name` the active one. Returns false if it is not in progress.
    pub fn activate(&mut self, name: GameName) -> bool {
        let Ok(index) = self.position(name) else { return false };
        self.active = Some(index);
        true
    }

    pub fn get(&self, name: GameName) -> Option<&GameInstance> {
        self.games.get(self.position(name).ok()?)
    }

    /// Returns the games of one kind, starting with the plain one.
    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = &GameInstance> {
        self.games().filter(move |game| game.name.kind == kind)
    }

    /// Returns the game that is being played.
    pub fn active(&self) -> Option<&GameInstance> {
        self.games.get(self.active?)
    }

    pub fn active_mut(&mut self) -> Option<&mut GameInstance> {
        self.games.get_mut(self.active?)
    }

    pub fn require_active(&self) -> Result<&GameInstance, Problem> {
        self.active().ok_or_else(no_game)
    }

    pub fn require_active_mut(&mut self) -> Result<&mut GameInstance, Problem> {
        self.active_mut().ok_or_else(no_game)
    }

    /// Returns every game in progress, sorted by name.
    pub fn games(&self) -> impl Iterator<Item = &GameInstance> {
        self.games.iter()
    }

    pub fn games_mut(&mut self) -> impl Iterator<Item = &mut GameInstance> {
        self.games.iter_mut()
    }

    /// Returns the name and status of each game, on one line.
    pub fn status(&self) -> String {
        join_games(self.games().map(|game| format!("{} ({})", game.name, game.game.status())))
    }

    fn position(&self, name: GameName) -> Result<usize, usize> {
        self.games.binary_search_by_key(&name, |game| game.name)
    }
}

/// Joins the descriptions of some games into one line.
pub(super) fn join_games(games: impl Iterator<Item = String>) -> String {
    games.reduce(|line, game| format!("{line}, {game}")).unwrap_or_else(|| "no game".into())
}

fn no_game() -> Problem {
    Problem::new("no game is in progress")
}

/// Identifies a game in progress. Each [variant](super::GameKind::variant) counts as a separate
/// game, so it can be in progress together with the plain game of its kind.
///
/// It displays as the word that starts the game from the main menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display)]
#[display("{}", variant.unwrap_or(kind))]
pub struct GameName {
    pub kind: &'static str,
    /// The name of its variant, or `None` for the plain game.
    pub variant: Option<&'static str>,
}

impl GameName {
    /// Returns `KIND` or `KIND/VARIANT`. It is unique even if a variant has another kind's name.
    pub fn path(self) -> String {
        self.variant.map_or_else(|| self.kind.into(), |variant| format!("{}/{variant}", self.kind))
    }
}
