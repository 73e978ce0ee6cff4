//! Pieces and omens: what stands on a board, and what is about to happen there.

use crate::support::geometry::Direction;

/// What stands in a cell of a [`Grid`](super::Grid). Each display chooses its look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// The player's own, facing that way.
    Hero(Direction),
    /// An enemy, with that many hits left.
    Foe(u8),
    /// An obstacle.
    Wall,
}

/// What a move that is not yet made would do to a cell of a [`Grid`](super::Grid).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Omen {
    /// The hero passes, and goes on that way.
    Step(Direction),
    /// The hero ends here, facing that way.
    Stand(Direction),
    /// What is here is in his way.
    Blocks,
    /// A blow falls here, and hurts nobody.
    Struck,
    /// The foe here is left with that many hits, and is perhaps pushed that way.
    Wounded(u8, Option<Direction>),
    /// The foe here dies.
    Dies,
    /// A foe is pushed here, with that many hits left.
    Lands(u8),
}
