//! The identity of a game in progress, which tells it apart from every other game of its name.
//!
//! It is not a number in the save, because the same play must give the same bytes. And two games
//! that start from one seed or one save can still go different ways. So a game is identified by
//! the saved states that it has passed through.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::engine::save::Fingerprint;
use tiltyard_patterns::engine::{GameName, InPlay};

pub(super) type Identities = BTreeMap<GameName, Identity>;

/// The default is that of a loaded game about which nothing else is known.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Identity {
    origin: Origin,
    /// Each state in which this game was loaded or saved. A save of any other state holds another
    /// game, or another branch of this one, and must not be lost.
    pub(super) saved_states: BTreeSet<Fingerprint>,
    /// The state in which it was last loaded or autosaved.
    pub(super) resumable_state: Option<Fingerprint>,
}

#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    /// It was started in this session, and has had no input but a file that the player still has.
    Untouched,
    /// It was started in this session, and had this state before the player's first move.
    Started(Fingerprint),
    #[default]
    Loaded,
}

impl Identity {
    pub(super) fn of_new_game() -> Self {
        Self { origin: Origin::Untouched, ..Self::default() }
    }

    /// Call this before each move of the player's. Returns true if it is the first.
    pub(super) fn before_move(&mut self, game: &InPlay) -> bool {
        let is_first = matches!(self.origin, Origin::Untouched);
        if is_first {
            self.origin = Fingerprint::of(game).map_or(Origin::Loaded, Origin::Started);
        }
        is_first
    }

    /// Whether anyone has played the game, which is now in `state`.
    pub(super) fn is_played(&self, state: Fingerprint) -> bool {
        match self.origin {
            Origin::Untouched => false,
            Origin::Started(start) => state != start,
            Origin::Loaded => true,
        }
    }
}
