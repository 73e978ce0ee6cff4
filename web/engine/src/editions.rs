//! Editions, which tell one game from the next of its name.

use std::collections::BTreeMap;

use tiltyard_patterns::engine::{GameName, InPlay};
use tiltyard_session::Desk;

/// One that the page has kept has 0.
pub(super) type Edition = u64;

#[derive(Default)]
pub(super) struct Editions {
    /// That of each game that has been started or restored since the latest load.
    started: BTreeMap<GameName, Edition>,
    /// That of the others.
    loaded: Edition,
    starts: u64,
    loads: u64,
}

impl Editions {
    pub fn of(&self, game: &InPlay) -> Edition {
        self.started.get(&game.name).copied().unwrap_or(self.loaded)
    }

    /// Notes any game that has been started or loaded at `desk`, and says whether one has.
    pub fn note(&mut self, desk: &Desk<'_>) -> bool {
        let (starts, loads) = (desk.starts(), desk.loads());
        let is_new = (starts, loads) != (self.starts, self.loads);
        if loads > self.loads {
            self.started.clear();
            self.loaded = starts + loads;
        } else if let Some(active) = desk.world().active().filter(|_| is_new) {
            self.started.insert(active.name, starts + loads);
        }
        (self.starts, self.loads) = (starts, loads);
        is_new
    }

    pub fn restore(&mut self, name: GameName) {
        self.started.insert(name, 0);
    }
}
