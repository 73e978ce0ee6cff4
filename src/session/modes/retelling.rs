//! Retelling a story: its game starts, and is given each act again, one to a tick.

use tiltyard_patterns::memento::Cycle;

use crate::session::act::{Act, Pending};
use crate::session::desk::Desk;
use crate::session::mode::{Mode, Place, Transition};
use crate::session::protocol::{Input, Progress, Wait};
use crate::session::story::Story;
use crate::{Game, text};

pub struct Retelling {
    inputs: Pending,
    cycle: Cycle,
    last: Cycle,
}

impl Retelling {
    /// The game of `story` has just been started.
    pub fn new(story: Story) -> Self {
        Self { inputs: Pending(story.inputs.into()), cycle: 0, last: story.cycles }
    }

    fn has_arrived(&self) -> bool {
        self.cycle == self.last && self.inputs.0.is_empty()
    }

    /// Says whether the story can go on.
    fn advance(&mut self, desk: &mut Desk<'_>) -> bool {
        let act = self.inputs.next_in(self.cycle);
        let is_step = matches!(act, Act::Step);
        if is_step && desk.is_over() {
            let cycles = text::counted(self.cycle, "cycle");
            desk.voice.say(format_args!("This game ends after {cycles}, short of the link's."));
            return false;
        }
        self.cycle += Cycle::from(is_step);
        // What the game answers was dealt with the first time.
        _ = desk.act(act);
        if is_step && desk.is_over() {
            desk.tell(Game::summarise);
        }
        true
    }
}

impl Mode for Retelling {
    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        let total = (self.last > 0).then_some(self.last);
        Wait::Tick((!self.has_arrived()).then_some(Progress { cycles: self.cycle, total }))
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        match input {
            Input::Tick if !self.has_arrived() && self.advance(desk) => Transition::Stay,
            Input::Tick | Input::Interrupt => Transition::Goto(Place::Game),
            _ => Transition::Stay,
        }
    }
}
