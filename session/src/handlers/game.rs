//! The link at a game's prompt for the words about the game.

use tiltyard_patterns::{Game, Problem, Problems, number_in};

use crate::act::{Act, MOST_TIMES, Times};
use crate::chain::{DONE, Handler, Line, Verdict};
use crate::desk::Desk;
use crate::listings;
use crate::mode::{Place, Transition};

/// The words that mean one thing at a game's prompt, and another where there is no game.
pub const GAME_WORDS: [&str; 7] = ["help", "?", "state", "undo", "redo", "watch", "menu"];

pub struct GameWords;

impl Handler for GameWords {
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems> {
        match &*line.word {
            "undo" => _ = desk.act(Act::Undo(times(line)?))?,
            "redo" => _ = desk.act(Act::Redo(times(line)?))?,
            _ if !line.is_one_of(&GAME_WORDS)? => return Ok(Verdict::Passed),
            "watch" => return Ok(Verdict::Taken(Transition::Goto(Place::Screen))),
            "menu" => return Ok(Verdict::Taken(Transition::Goto(Place::Menu))),
            "state" => desk.tell(Game::show),
            _ => {
                let (active, showing) = (desk.world.active(), desk.voice.showing());
                let help = active.map(|active| listings::help(active, desk.registry, showing));
                desk.voice.show(&help.unwrap_or_default());
            }
        }
        Ok(DONE)
    }
}

/// The number after `undo` or `redo`.
fn times(line: &Line<'_>) -> Result<Times, Problem> {
    if line.rest.is_empty() {
        return Ok(1);
    }
    number_in(line.rest, 1..=MOST_TIMES).map_err(|problem| problem.at(&line.word))
}
