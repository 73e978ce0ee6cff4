//! Adapter: a game is no link of a chain, so [`TheGame`] makes it look like one.

mod calls;

use tiltyard_patterns::{Next, Pattern, Problems};

use crate::act::Act;
use crate::chain::{Handler, Line, Verdict};
use crate::desk::Desk;
use crate::mode::{Errand, Transition};
use crate::words::is_no_use_to;

/// What a game has asked, and the line that the answer is added to.
pub struct Question {
    pub text: String,
    line: String,
}

// ANCHOR: adapter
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
        // A game is given a question's line again, with the answer at its end.
        let whole = match &answered {
            Some(question) => format!("{} {}", question.line, line.text),
            None => line.text.into(),
        };
        let call = desk.voice.enter(Pattern::Adapter, calls::play::<Self>(&whole, desk));
        let answer = desk.act(Act::Play(whole.as_str().into()));
        desk.voice.leave(call, calls::played(&answer));

        let call = desk.voice.enter(Pattern::Adapter, calls::translate::<Self>(&answer));
        let verdict = self.translate(answer, whole, answered);
        desk.voice.leave(call, calls::translated(&verdict));
        Ok(verdict)
    }
}
// ANCHOR_END: adapter

impl TheGame {
    // ANCHOR: translate
    /// Puts the game's `answer` to `line` into the chain's terms.
    fn translate(
        &mut self,
        answer: Result<Next, Problems>,
        line: String,
        answered: Option<Question>,
    ) -> Verdict {
        match answer {
            Ok(Next::Ask(text)) => {
                self.asks = Some(Question { text, line });
                Verdict::Taken(Transition::Stay)
            }
            Ok(Next::Run(cycles)) => Verdict::Taken(Transition::Call(Errand::Run(cycles))),
            Ok(Next::Feed(path)) => Verdict::Taken(Transition::Call(Errand::Feed(path))),
            Ok(Next::Over) => Verdict::Taken(Transition::GameOver),
            Ok(_) => Verdict::Taken(Transition::Stay),
            Err(problems) => {
                self.asks = answered;
                Verdict::Refused(problems)
            }
        }
    }
    // ANCHOR_END: translate
}
