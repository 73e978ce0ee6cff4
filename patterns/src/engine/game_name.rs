//! The name of a game in progress.

use std::fmt::{self, Display};

/// Which game this is. A game that has an [offer](super::GameKind::offer) counts as a game of its
/// own, so it can be in progress together with the plain game of its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameName {
    /// The name of its kind.
    pub kind: &'static str,
    /// The name of the offer that starts it, unless it is the plain game.
    pub offer: Option<&'static str>,
}

impl GameName {
    /// `KIND` or `KIND/OFFER`. It is unique, whereas an offer may have the name of another kind.
    pub fn path(self) -> String {
        self.offer.map_or_else(|| self.kind.into(), |offer| format!("{}/{offer}", self.kind))
    }
}

/// The word for it at the main menu.
impl Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.offer.unwrap_or(self.kind))
    }
}
