//! Retelling a story: its game starts, and is given each act again, one to a tick.

use tiltyard_patterns::{Game, text};

use crate::act::Act;
use crate::desk::Desk;
use crate::mode::{Mode, Place, Transition};
use crate::protocol::{Input, Progress, Wait};
use crate::route::Route;
use crate::story::Story;

pub struct Retelling(Route);

impl Retelling {
    /// The game of `story` has just been started.
    pub fn new(story: Story) -> Self {
        Self(Route::new(0, story.inputs, story.cycles))
    }

    /// Says whether the story can go on.
    fn advance(&mut self, desk: &mut Desk<'_>) -> bool {
        let Some(Progress { cycles, .. }) = self.0.progress() else { return false };
        let act = self.0.next_act();
        let is_step = matches!(act, Act::Step);
        if is_step && desk.is_over() {
            let cycles = text::counted(cycles, "cycle");
            desk.voice.say(format_args!("This game ends after {cycles}, short of the link's."));
            return false;
        }
        // What the game answers was dealt with the first time.
        _ = desk.act(act);
        if is_step && desk.is_over() {
            desk.tell(Game::summarise);
        }
        true
    }
}

impl Mode for Retelling {
    /// The moves may be someone else's, so they set no best score.
    fn enter(&mut self, desk: &mut Desk<'_>) -> Transition {
        if let Some(bests) = desk.world.active_mut().and_then(|active| active.game.bests()) {
            bests.is_temporary = true;
        }
        Transition::Stay
    }

    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        Wait::Tick(self.0.progress())
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        match input {
            Input::Tick if self.advance(desk) => Transition::Stay,
            Input::Tick | Input::Interrupt => Transition::Goto(Place::Game),
            _ => Transition::Stay,
        }
    }
}
