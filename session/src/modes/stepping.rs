//! In the stepper: the host shows calls in full screen until the player leaves them.

use std::rc::Rc;

use crate::calls::Calls;
use crate::desk::Desk;
use crate::mode::{Mode, Transition};
use crate::protocol::{Input, Wait};

pub struct Stepping {
    calls: Rc<Calls>,
    was_full_screen: bool,
}

impl Stepping {
    pub fn new(calls: Rc<Calls>, desk: &Desk<'_>) -> Self {
        Self { calls, was_full_screen: desk.voice.showing().is_full_screen }
    }
}

impl Mode for Stepping {
    /// Where there can be no full screen, as on a pipe, the calls are a tree.
    fn enter(&mut self, desk: &mut Desk<'_>) -> Transition {
        if desk.voice.set_full_screen(true).is_ok() {
            return Transition::Stay;
        }
        desk.voice.show(&self.calls.tree());
        Transition::Return
    }

    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        Wait::Stepper(self.calls.clone())
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        let Input::Leave = input else { return Transition::Stay };
        if !self.was_full_screen {
            desk.voice.leave_full_screen();
        }
        Transition::Return
    }
}
