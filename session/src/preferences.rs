//! How the player wants games started and run.

use std::num::NonZeroU64;

use tiltyard_patterns::engine::{GameKind, Run};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Cycles, Level, Seed};

#[derive(Debug, Clone)]
pub struct Preferences {
    /// The seed of each game that is given none of its own.
    pub seed: Option<Seed>,
    /// Where `all` gives up.
    pub max_cycles: u64,
    /// `None` shows the state only at the end of a run.
    pub show_every: Option<NonZeroU64>,
    /// Whether a run shows only its summary.
    pub is_quiet: bool,
    /// Whether each game opens in full screen.
    pub is_full_screen: bool,
    /// The content, of any game, that new games are to do without.
    pub without: Vec<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            seed: None,
            max_cycles: 1_000_000,
            show_every: Some(NonZeroU64::MIN),
            is_quiet: false,
            is_full_screen: false,
            without: Vec::new(),
        }
    }
}

impl Preferences {
    /// How much text a run shows, where the prompt shows `usual`.
    pub(super) fn text_in_a_run(&self, usual: Option<Level>) -> Option<Level> {
        if self.is_quiet { usual.min(Some(Level::Summary)) } else { usual }
    }

    /// The names in [`without`](Self::without) that mean something to a game of this `kind`.
    pub(super) fn left_out_of(&self, kind: &GameKind, registry: &Registry) -> Vec<String> {
        let is_its = |name: &&String| registry.content_of(kind.name).any(|it| it.is_called(name));
        self.without.iter().filter(is_its).cloned().collect()
    }

    /// A run of this length.
    pub fn run(&self, cycles: Cycles) -> Run {
        Run::up_to(match cycles {
            Cycles::UpTo(limit) => limit,
            _ => self.max_cycles,
        })
    }
}
