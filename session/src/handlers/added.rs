//! The words added since the first release. They get only the lines that nobody else wants.

use tiltyard_patterns::{Problem, Problems, number_in, text};

use crate::calls::Form;
use crate::chain::{Handler, Line, Verdict};
use crate::desk::Desk;
use crate::journal::Journal;
use crate::mode::{Errand, Inquiry, Transition};
use crate::words::{ADDED_WORDS, CALLS, DIAGRAM, is_games_own, parse_patterns};

pub enum AddedWords {
    AtMenu,
    AtGame,
}

impl Handler for AddedWords {
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems> {
        if !ADDED_WORDS.contains(&&*line.word) {
            return Ok(Verdict::Passed);
        }
        let game = desk.world.active().filter(|_| matches!(self, Self::AtGame));
        // Then the game knew the word, and refused the line for a reason of its own.
        if game.is_some_and(|game| is_games_own(&line.word, game, desk.registry)) {
            return Ok(Verdict::Passed);
        }
        let errand = match (&*line.word, game) {
            (CALLS, _) => retrace(line.rest, Form::Steps, desk)?,
            (DIAGRAM, _) => retrace(line.rest, Form::Diagram, desk)?,
            (_, Some(_)) => rewind(line.rest)?,
            (_, None) => return Err(Problem::new("choose a game first").into()),
        };
        Ok(Verdict::Taken(Transition::Call(errand)))
    }
}

fn rewind(typed: &str) -> Result<Errand, Problem> {
    let cycles = if typed.is_empty() { Ok(1) } else { number_in(typed, 1..=u64::MAX) };
    let wrong =
        |_| Problem::new(format!("{} is not a number of cycles, 1 or more", text::quoted(typed)));
    cycles.map(Errand::Rewind).map_err(wrong)
}

fn retrace(list: &str, form: Form, desk: &mut Desk<'_>) -> Result<Errand, Problem> {
    desk.voice.in_journal(Journal::pass_over);
    let named = parse_patterns(list)?;
    let patterns = (!named.is_empty()).then_some(named);
    Ok(Errand::Retrace(Inquiry { patterns, form }))
}
