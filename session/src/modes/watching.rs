//! Watching a game in full screen: the host draws it and sets its pace, and lines may come too.

use tiltyard_patterns::Game;
use tiltyard_patterns::engine::Run;

use super::dialogue::Dialogue;
use crate::desk::Desk;
use crate::events::Opened;
use crate::mode::{Errand, Mode, Place, Transition};
use crate::protocol::{Input, Wait, Watched};
use crate::vocabulary::Vocabulary;

#[derive(Default)]
pub struct Watching {
    dialogue: Dialogue,
    /// A run that was typed. It goes on here, so that the game stays in view and takes lines.
    run: Option<Run>,
}

impl Watching {
    fn step(&mut self, desk: &mut Desk<'_>) {
        if self.run.is_none() {
            desk.voice.in_journal(|journal| journal.turn_page_for("In the full screen"));
        }
        let mut run = self.run.unwrap_or(Run::up_to(1));
        if desk.step(&mut run) && desk.is_over() {
            desk.tell(Game::summarise);
        }
        self.go_on_with(run, desk);
    }

    /// What was typed before it no longer holds afterwards.
    fn rewind(&mut self, cycles: u64) -> Transition {
        *self = Self::default();
        Transition::Call(Errand::Rewind(cycles))
    }

    fn go_on_with(&mut self, run: Run, desk: &Desk<'_>) {
        self.run = Some(run).filter(|run| !desk.is_finished(run));
    }
}

impl Mode for Watching {
    fn enter(&mut self, desk: &mut Desk<'_>) -> Transition {
        desk.voice.stage.bus.emit(|| Opened);
        Transition::Stay
    }

    fn waits_for(&self, desk: &Desk<'_>) -> Wait {
        Wait::Screen(Watched {
            cycle: desk.world.active().map_or(0, |active| desk.timelines.now(active)),
            cycles_left: self.run.map(|run| run.limit() - run.done()),
            question: self.dialogue.question(),
        })
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        match input {
            Input::Tick => self.step(desk),
            Input::Interrupt if self.dialogue.drop_question() => {}
            Input::Interrupt => self.run = None,
            Input::Leave => return Transition::Goto(Place::Prompt),
            Input::Rewind(cycles) => return self.rewind(cycles),
            Input::Line(text) => match self.dialogue.take(text, Place::Screen, desk) {
                Transition::Call(Errand::Run(cycles)) => {
                    self.go_on_with(desk.preferences.run(cycles), desk);
                }
                Transition::Call(Errand::Rewind(cycles)) => return self.rewind(cycles),
                // The last picture stays until the player leaves it.
                Transition::GameOver => {}
                transition => return transition,
            },
            _ => {}
        }
        Transition::Stay
    }

    fn quit(&mut self, desk: &mut Desk<'_>) {
        desk.tell(Game::quit);
    }

    fn vocabulary(&self, desk: &Desk<'_>) -> Vocabulary {
        Vocabulary::common(desk.saves.storage()).at_game(desk.world.active(), desk.registry)
    }
}
