//! Running a stepped game, one cycle to a tick, and telling it as text.

use tiltyard_patterns::engine::Run;
use tiltyard_patterns::{Cycles, Game, Level, Problem, text};

use crate::desk::Desk;
use crate::mode::{Mode, Transition};
use crate::protocol::{Input, Progress, Wait};

pub struct Running {
    cycles: Cycles,
    run: Run,
    is_batch: bool,
    /// How much text was shown before the run.
    text: Option<Level>,
}

impl Running {
    pub fn new(cycles: Cycles, is_batch: bool, desk: &Desk<'_>) -> Self {
        let (run, text) = (desk.preferences.run(cycles), desk.voice.showing().text);
        Self { cycles, run, is_batch, text }
    }

    /// Whether the state is shown after the latest cycle.
    fn is_shown(&self, desk: &Desk<'_>) -> bool {
        let done = self.run.done();
        done > 0 && desk.preferences.show_every.is_some_and(|every| done % every == 0)
    }

    fn conclude(&self, desk: &mut Desk<'_>) {
        if !self.is_shown(desk) {
            desk.tell(Game::show);
        }
        if desk.is_over() || self.is_batch || desk.preferences.is_quiet {
            desk.tell(Game::summarise);
        }
        desk.voice.show_text(self.text);
    }

    /// Ends the run, and gives the `reason` if that stopped it short of the game's end.
    fn stop(&self, reason: Option<&str>, desk: &mut Desk<'_>) -> Transition {
        self.conclude(desk);
        if let Some(reason) = reason.filter(|_| !desk.is_over()) {
            let done = text::counted(self.run.done(), "cycle");
            let remark = format!("Stopped by {reason} after {done}; the game has not ended.");
            if self.text == Some(Level::Info) {
                desk.voice.say(remark);
            } else {
                desk.voice.warn(&Problem::new(remark));
            }
        }
        Transition::Return
    }
}

impl Mode for Running {
    fn enter(&mut self, desk: &mut Desk<'_>) -> Transition {
        desk.voice.show_text(desk.preferences.text_in_a_run(self.text));
        Transition::Stay
    }

    fn waits_for(&self, desk: &Desk<'_>) -> Wait {
        let total = (self.cycles != Cycles::All).then_some(self.run.limit());
        let progress = Progress { cycles: self.run.done(), total };
        Wait::Tick((!desk.is_finished(&self.run)).then_some(progress))
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        match input {
            Input::Tick if desk.step(&mut self.run) => {
                if self.is_shown(desk) {
                    desk.tell(Game::show);
                }
                Transition::Stay
            }
            Input::Tick => self.stop((self.cycles == Cycles::All).then_some("--max-cycles"), desk),
            Input::Interrupt => self.stop(Some("Ctrl-C"), desk),
            _ => Transition::Stay,
        }
    }

    fn quit(&mut self, desk: &mut Desk<'_>) {
        self.conclude(desk);
    }
}
