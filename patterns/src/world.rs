//! The world: every game in progress, and which of them is being played.

use std::collections::BTreeMap;

use crate::builder::Problems;
use crate::game::{self, Context, Game, GameKind, KindSpec, Values};
use crate::observer::Bus;
use crate::plugin::Registry;

/// A game in progress, with the content that it was started with.
pub struct InPlay {
    /// What kind of game it is.
    pub kind: KindSpec,
    /// The game.
    pub game: Box<dyn Game>,
    /// Its content.
    pub content: Registry,
}

impl InPlay {
    /// Starts a game.
    ///
    /// # Errors
    /// What is wrong with the settings.
    pub fn start(
        kind: &GameKind,
        values: &Values,
        registry: &Registry,
        bus: &mut Bus,
    ) -> Result<Self, Problems> {
        let (game, content) = game::start(kind, values, registry, bus)?;
        Ok(Self { kind: KindSpec::of(kind).clone(), game, content })
    }

    /// Lets `act` call the game, with the context that it needs.
    #[inline]
    pub fn with<T>(
        &mut self,
        bus: &mut Bus,
        act: impl FnOnce(&mut dyn Game, &mut Context<'_>) -> T,
    ) -> T {
        act(&mut *self.game, &mut game::context(bus, &self.content))
    }
}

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

    /// Every game in progress, in order of name.
    pub fn games(&self) -> impl Iterator<Item = &InPlay> {
        self.games.values()
    }

    /// Where each game stands, on one line.
    pub fn status(&self) -> String {
        let each = self.games().map(|one| format!("{} ({})", one.kind.name, one.game.status()));
        each.reduce(|all, one| format!("{all}, {one}")).unwrap_or_else(|| "no game".into())
    }
}
