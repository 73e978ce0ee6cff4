//! The links at a game's prompt: the words about the game, and then the game itself.

use crate::session::act::{Act, Times};
use crate::session::chain::{DONE, Handler, Line, Verdict};
use crate::session::desk::Desk;
use crate::session::listings;
use crate::session::mode::{Errand, Place, Transition};
use crate::session::words::is_no_use_to;
use crate::{Game, Next, Problem, Problems, number_in};

/// The words that mean one thing at a game's prompt, and another where there is no game.
pub const GAME_WORDS: [&str; 7] = ["help", "?", "state", "undo", "redo", "watch", "menu"];

pub struct GameWords;

impl Handler for GameWords {
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems> {
        if !matches!(&*line.word, "undo" | "redo") && !line.is_one_of(&GAME_WORDS)? {
            return Ok(Verdict::Passed);
        }
        match &*line.word {
            "watch" => return Ok(Verdict::Taken(Transition::Goto(Place::Screen))),
            "menu" => return Ok(Verdict::Taken(Transition::Goto(Place::Menu))),
            "undo" => _ = desk.act(Act::Undo(times(line)?))?,
            "redo" => _ = desk.act(Act::Redo(times(line)?))?,
            "state" => desk.tell(Game::show),
            "help" | "?" => {
                let help = desk.world.active().map(|active| listings::help(active, desk.registry));
                desk.voice.show(&help.unwrap_or_default());
            }
            _ => return Ok(Verdict::Passed),
        }
        Ok(DONE)
    }
}

/// The number after `undo` or `redo`.
fn times(line: &Line<'_>) -> Result<Times, Problem> {
    if line.rest.is_empty() {
        return Ok(1);
    }
    number_in(line.rest, 1..=1_000_000).map_err(|problem| problem.at(&line.word))
}

/// What a game has asked, and the line that the answer is added to.
pub struct Question {
    pub text: String,
    line: String,
}

/// The active game, as a link. This is the one place where its answer is read.
pub struct TheGame {
    /// The question that the line answers. It stays here if an earlier link takes the line.
    pub answers: Option<Question>,
    /// The question that is open afterwards.
    pub asks: Option<Question>,
}

impl Handler for TheGame {
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems> {
        let answered = self.answers.take();
        let is_no_use = |game| is_no_use_to(&line.word, game, desk.registry);
        if answered.is_none() && desk.world.active().is_some_and(is_no_use) {
            return Ok(Verdict::Passed);
        }
        let whole = match &answered {
            Some(question) => format!("{} {}", question.line, line.text),
            None => line.text.into(),
        };
        Ok(Verdict::Taken(match desk.act(Act::Play(whole.as_str().into())) {
            Ok(Next::Ask(text)) => {
                self.asks = Some(Question { text, line: whole });
                Transition::Stay
            }
            Ok(Next::Run(cycles)) => Transition::Call(Errand::Run(cycles)),
            Ok(Next::Feed(path)) => Transition::Call(Errand::Feed(path)),
            Ok(Next::Over) => Transition::GameOver,
            Ok(_) => Transition::Stay,
            Err(problems) => {
                self.asks = answered;
                return Ok(Verdict::Refused(problems));
            }
        }))
    }
}
