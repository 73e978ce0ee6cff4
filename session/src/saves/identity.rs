//! The identity of a game in progress, which distinguishes it from other games of the same name.
//!
//! It cannot be a number in the save, because the same play must produce the same bytes. Also, two
//! games that start from one seed or one save can still diverge. So a game is identified by the
//! saved states that it has passed through.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::engine::save::Fingerprint;
use tiltyard_patterns::engine::{GameInstance, GameName};

pub(crate) type Identities = BTreeMap<GameName, Identity>;

/// The default value describes a loaded game about which nothing else is known.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Identity {
    origin: Origin,
    /// Each state in which this game was loaded or saved. A save of any other state holds another
    /// game, or another branch of this one, and must not be lost.
    pub(crate) saved_states: BTreeSet<Fingerprint>,
    /// The state in which it was last loaded or autosaved.
    pub(crate) resumable_state: Option<Fingerprint>,
}

#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    /// It was started in this session, and its only input was a file that the player still has.
    Untouched,
    /// It was started in this session, and had this state before the player's first move.
    Started(Fingerprint),
    #[default]
    Loaded,
}

impl Identity {
    pub(crate) fn of_new_game() -> Self {
        Self { origin: Origin::Untouched, ..Self::default() }
    }

    /// Call this before each of the player's moves. Returns true for the first move.
    pub(crate) fn before_move(&mut self, game: &GameInstance) -> bool {
        let is_first = matches!(self.origin, Origin::Untouched);
        if is_first {
            self.origin = Fingerprint::of(game).map_or(Origin::Loaded, Origin::Started);
        }
        is_first
    }

    /// Returns whether anyone has played the game, which is now in `state`.
    pub(crate) fn is_played(&self, state: Fingerprint) -> bool {
        match self.origin {
            Origin::Untouched => false,
            Origin::Started(start) => state != start,
            Origin::Loaded => true,
        }
    }
}
