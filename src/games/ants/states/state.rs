//! What every state of an ant can do.

use super::surroundings::Surroundings;
use crate::Position;
use crate::games::ants::measures::Pace;

// ANCHOR: state
/// One thing that an ant can be doing. `Next` is the [`Repertoire`] of its role.
pub trait State<Next> {
    /// What events and pictures call it.
    fn name(&self) -> &'static str;

    /// The cell that the ant steps to.
    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position;

    /// What the ant does from here on, if that has changed with the step.
    fn next(&self, around: &mut Surroundings<'_>) -> Option<Next>;

    /// The steps that an ant of this `usual` pace takes in a cycle.
    fn pace(&self, usual: Pace) -> Pace {
        usual
    }

    #[doc(hidden)]
    fn xray_type(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}
// ANCHOR_END: state

/// All the states of one role.
pub trait Repertoire: Copy {
    /// The present state, whichever it is.
    fn state(&mut self) -> &mut dyn State<Self>;

    fn name(mut self) -> &'static str {
        self.state().name()
    }
}
