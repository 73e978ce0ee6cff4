//! What the player can do just now.

use tiltyard_patterns::Problem;

use super::shelf::Shelf;

#[derive(Clone, Copy)]
pub(super) enum Phase<'a> {
    /// The list of puzzles is open.
    Choosing(&'a Shelf),
    Playing,
    PuzzleEnded,
    GameEnded,
}

impl<'a> Phase<'a> {
    pub fn of(shelf: Option<&'a Shelf>, is_over: bool) -> Self {
        match shelf {
            Some(shelf) if shelf.is_choosing => Self::Choosing(shelf),
            Some(_) if is_over => Self::PuzzleEnded,
            None if is_over => Self::GameEnded,
            _ => Self::Playing,
        }
    }

    pub fn require_playing(self) -> Result<(), Problem> {
        let cause = match self {
            Self::Playing => return Ok(()),
            Self::Choosing(_) => "choose a puzzle first, by its number",
            Self::PuzzleEnded => "this puzzle has ended",
            Self::GameEnded => "this game has ended; start another from the menu",
        };
        Err(Problem::new(cause))
    }
}
