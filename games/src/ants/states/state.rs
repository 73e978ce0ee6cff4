//! What every state of an ant can do.

use tiltyard_patterns::Position;

use super::surroundings::Surroundings;
use crate::ants::measures::Pace;

// ANCHOR: state
/// One thing that an ant can be doing. `Next` is the enum of all that its role can do.
pub trait State<Next> {
    /// What events and pictures call it.
    fn name(&self) -> &'static str;

    /// The cell that the ant steps to.
    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position;

    /// What the ant does from here on, if that has changed with the step.
    fn next(&self, around: &Surroundings<'_>) -> Option<Next>;

    /// The last thing that it does, before `next` takes over.
    fn leave(&self, _next: &Next, _around: &mut Surroundings<'_>) {}

    /// The steps that an ant of this `usual` pace takes in a cycle.
    fn pace(&self, usual: Pace) -> Pace {
        usual
    }
}
// ANCHOR_END: state

/// An enum that holds one of several states.
pub trait StateEnum: State<Self> + Sized {
    /// Returns the type name of the state inside, for the x-ray.
    fn state_type(&self) -> &'static str;
}

/// Makes an enum of states a [`State`] itself, which hands each call to the one that it holds.
/// With a `&mut dyn State` in place of the `match`, no call could be inlined.
macro_rules! hand_over {
    ($states:ident: $($variant:ident),+) => {
        impl State<Self> for $states {
            fn name(&self) -> &'static str {
                match self { $(Self::$variant(state) => state.name(),)+ }
            }

            #[inline]
            fn walk(&mut self, around: &mut Surroundings<'_>) -> Position {
                match self { $(Self::$variant(state) => state.walk(around),)+ }
            }

            #[inline]
            fn next(&self, around: &Surroundings<'_>) -> Option<Self> {
                match self { $(Self::$variant(state) => state.next(around),)+ }
            }

            fn leave(&self, next: &Self, around: &mut Surroundings<'_>) {
                match self { $(Self::$variant(state) => state.leave(next, around),)+ }
            }

            #[inline]
            fn pace(&self, usual: Pace) -> Pace {
                match self { $(Self::$variant(state) => state.pace(usual),)+ }
            }
        }

        impl $crate::ants::states::StateEnum for $states {
            fn state_type(&self) -> &'static str {
                use tiltyard_patterns::Traceable;
                match self { $(Self::$variant(state) => state.concrete_type(),)+ }
            }
        }
    };
}

pub(super) use hand_over;
