//! At a game's prompt.

use tiltyard_patterns::Game;

use super::dialogue::Dialogue;
use crate::desk::Desk;
use crate::mode::{Mode, Place, Transition};
use crate::protocol::{Input, Wait};
use crate::vocabulary::Vocabulary;

#[derive(Default)]
pub struct Prompt(Dialogue);

// ANCHOR: prompt
impl Mode for Prompt {
    fn enter(&mut self, desk: &mut Desk<'_>) -> Transition {
        desk.tell(Game::enter);
        Transition::Stay
    }

    fn waits_for(&self, desk: &Desk<'_>) -> Wait {
        let prompt = || desk.world.active().map(|active| active.game.prompt());
        Wait::Line(self.0.question().or_else(prompt).unwrap_or_default())
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        match input {
            Input::Line(text) => self.0.take(text, Place::Prompt, desk),
            _ => Transition::Stay,
        }
    }
    // ANCHOR_END: prompt

    fn quit(&mut self, desk: &mut Desk<'_>) {
        desk.tell(Game::quit);
    }

    fn vocabulary(&self, desk: &Desk<'_>) -> Vocabulary {
        Vocabulary::common(desk.saves.storage()).at_game(desk.world.active(), desk.registry)
    }
}
