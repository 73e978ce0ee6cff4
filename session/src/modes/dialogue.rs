//! Lines to a game and its questions back, which the prompt and the full screen have alike.

use crate::chain::{Handler, Line, pass_down};
use crate::desk::Desk;
use crate::handlers::{AddedWords, GameWords, Question, TheGame, WorldWords};
use crate::mode::{Place, Transition};

#[derive(Default)]
pub(super) struct Dialogue {
    question: Option<Question>,
}

impl Dialogue {
    /// What the game has asked, until it gets an answer that will do.
    pub fn question(&self) -> Option<String> {
        self.question.as_ref().map(|question| question.text.clone())
    }

    /// Drops the question, and says whether there was one.
    pub fn drop_question(&mut self) -> bool {
        self.question.take().is_some()
    }

    /// Takes a line that was typed `here`.
    pub fn take(&mut self, text: &str, here: Place, desk: &mut Desk<'_>) -> Transition {
        let Some(line) = Line::new(text) else { return Transition::Stay };
        let mut world = WorldWords { after_load: here };
        let mut game = TheGame { answers: self.question.take(), asks: None };
        // ANCHOR: chain
        let chain: &mut [&mut dyn Handler] =
            &mut [&mut world, &mut GameWords, &mut game, &mut AddedWords::AtGame];
        let transition = pass_down(chain, &line, desk);
        // ANCHOR_END: chain
        // In full screen an earlier link's word may be a key, pressed in the middle of typing the answer.
        let unanswered = game.answers.filter(|_| here == Place::Screen);
        self.question = game.asks.or(unanswered).filter(|_| matches!(transition, Transition::Stay));
        transition
    }
}
