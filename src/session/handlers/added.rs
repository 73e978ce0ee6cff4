//! The words added since the first release. They get only the lines that nobody else wants.

use crate::session::chain::{Handler, Line, Verdict};
use crate::session::desk::Desk;
use crate::session::mode::{Errand, Transition};
use crate::session::words::{REWIND, is_games_own};
use crate::{Problem, Problems, number_in, text};

pub enum AddedWords {
    AtMenu,
    AtGame,
}

impl Handler for AddedWords {
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems> {
        if line.word != REWIND {
            return Ok(Verdict::Passed);
        }
        let (Self::AtGame, Some(active)) = (self, desk.world.active()) else {
            return Err(Problem::new("choose a game first").into());
        };
        // Then the game knew the word, and refused the line for a reason of its own.
        if is_games_own(REWIND, active, desk.registry) {
            return Ok(Verdict::Passed);
        }
        let cycles = if line.rest.is_empty() { Ok(1) } else { number_in(line.rest, 1..=u64::MAX) };
        let cycles = cycles.map_err(|_| {
            Problem::new(format!(
                "{} is not a number of cycles, 1 or more",
                text::quoted(line.rest)
            ))
        })?;
        Ok(Verdict::Taken(Transition::Call(Errand::Rewind(cycles))))
    }
}
