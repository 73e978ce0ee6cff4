//! The mode in which the host's stepper shows calls in full screen, until the player leaves it.

use std::rc::Rc;

use super::{Mode, Transition};
use crate::host::{Input, Wait};
use crate::state_machine::SharedState;
use crate::xray::Calls;

pub struct Stepping {
    calls: Rc<Calls>,
    was_full_screen: bool,
}

impl Stepping {
    pub fn new(calls: Rc<Calls>, shared: &SharedState<'_>) -> Self {
        Self { calls, was_full_screen: shared.output.display_options().is_full_screen }
    }
}

impl Mode for Stepping {
    /// If full screen is not available, as on a pipe, this prints the calls as a tree instead.
    fn enter(&mut self, shared: &mut SharedState<'_>) -> Transition {
        if shared.output.set_full_screen(true).is_ok() {
            return Transition::Stay;
        }
        shared.output.show(&self.calls.tree());
        Transition::Return
    }

    fn waits_for(&self, _: &SharedState<'_>) -> Wait {
        Wait::Stepper(self.calls.clone())
    }

    fn handle_input(&mut self, input: Input<'_>, shared: &mut SharedState<'_>) -> Transition {
        let Input::Leave = input else { return Transition::Stay };
        if !self.was_full_screen {
            shared.output.leave_full_screen();
        }
        Transition::Return
    }
}
