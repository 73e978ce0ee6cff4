//! How the player wants games started and run.

use std::num::NonZeroU64;

use tiltyard_patterns::engine::Run;

use crate::{Cycles, Level, Seed};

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
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            seed: None,
            max_cycles: 1_000_000,
            show_every: Some(NonZeroU64::MIN),
            is_quiet: false,
            is_full_screen: false,
        }
    }
}

impl Preferences {
    /// How much text a run shows, where the prompt shows `usual`.
    pub(super) fn text_in_a_run(&self, usual: Option<Level>) -> Option<Level> {
        if self.is_quiet { usual.min(Some(Level::Summary)) } else { usual }
    }

    /// A run of this length.
    pub fn run(&self, cycles: Cycles) -> Run {
        Run::up_to(match cycles {
            Cycles::UpTo(limit) => limit,
            _ => self.max_cycles,
        })
    }
}
