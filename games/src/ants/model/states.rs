//! The State pattern: under the trails rules each ant is a state machine, and each state is a type
//! that implements [`State`].
//!
//! `rules/trails/state_machine.rs` calls the states and makes the transitions.

pub(crate) mod forager;
pub(crate) mod warrior;

use tiltyard_patterns::{Dice, Direction, Position};

use crate::ants::meadow::paths::{DirectionSet, nearer};
use crate::ants::meadow::{Meadow, Scent, paths};
use crate::ants::units::{HillId, Pace};

/// One state of an ant. `Next` is the enum of all the states of the ant's role.
pub trait State<Next> {
    /// Returns the name that events and pictures use for this state.
    fn name(&self) -> &'static str;

    /// Returns the cell that the ant steps to.
    fn walk(&mut self, around: &mut Surroundings<'_>) -> Position;

    /// Called after each step. Returns the state to change to, or `None` to stay in this one.
    fn next(&self, around: &Surroundings<'_>) -> Option<Next>;

    /// Called just before the ant changes from this state to `next`.
    fn leave(&self, _next: &Next, _around: &mut Surroundings<'_>) {}

    /// Returns the number of steps per cycle in this state, given the ant's `usual` pace.
    fn pace(&self, usual: Pace) -> Pace {
        usual
    }
}

/// An enum that holds one of several states.
pub trait StateEnum: State<Self> + Sized {
    /// Returns the type name of the state inside, for the x-ray.
    fn state_type(&self) -> &'static str;
}

/// Implements [`State`] for an enum of states, by delegating each call to the state inside.
///
/// It uses `match` because calls through a `&mut dyn State` could not be inlined.
macro_rules! delegate_state {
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

            fn pace(&self, usual: Pace) -> Pace {
                match self { $(Self::$variant(state) => state.pace(usual),)+ }
            }
        }

        impl $crate::ants::model::states::StateEnum for $states {
            fn state_type(&self) -> &'static str {
                use tiltyard_patterns::Traceable;
                match self { $(Self::$variant(state) => state.concrete_type(),)+ }
            }
        }
    };
}

use delegate_state;

/// What a state can see and change during a step: the ant's cell, the four cells next to it, and
/// the position of its hill.
pub struct Surroundings<'a> {
    pub at: Position,
    pub is_laden: bool,
    pub hill: HillId,
    pub home: Position,
    /// Set by a state. The hill reacts to it after the step.
    pub has_raised_the_alarm: bool,
    pub meadow: &'a mut Meadow,
    pub dice: &'a mut Dice,
}

impl<'a> Surroundings<'a> {
    /// Creates the surroundings of an ant that carries nothing, before its step.
    pub fn new(
        at: Position,
        hill: HillId,
        home: Position,
        meadow: &'a mut Meadow,
        dice: &'a mut Dice,
    ) -> Self {
        Self { at, is_laden: false, hill, home, has_raised_the_alarm: false, meadow, dice }
    }

    pub fn is_home(&self) -> bool {
        self.at == self.home
    }

    pub fn ahead(&self, direction: Direction) -> Option<Position> {
        self.meadow.size.shift(self.at, direction.delta())
    }

    /// Returns the neighbouring cells that are nearer to `goal`, with the more direct one first.
    pub fn toward(&self, goal: Position) -> [Position; 2] {
        nearer(self.at, goal)
    }

    pub fn step_toward_home(&self) -> Position {
        self.toward(self.home)[0]
    }

    pub fn food(&self) -> DirectionSet {
        self.meadow.food_beside(self.at)
    }

    /// Returns the directions of the neighbouring cells that have the scent of the ant's hill.
    pub fn trail(&self) -> DirectionSet {
        self.meadow.scents.beside(self.at, self.hill)
    }

    /// Returns the directions to food, or if there are none, those along a trail away from home.
    pub fn forward_directions(&self) -> DirectionSet {
        self.food().or_else(|| self.trail() & DirectionSet::away(self.at, self.home))
    }

    /// Returns whether `cell` has the scent of the ant's hill.
    pub fn has_scent(&self, cell: Position) -> bool {
        self.meadow.scents.has(cell, self.hill)
    }

    pub fn lay_scent(&mut self) {
        let scents = &mut self.meadow.scents;
        scents.lay(Scent(self.at, self.hill, scents.fresh));
    }

    pub fn remove_scent(&mut self) {
        self.meadow.scents.remove(self.at, self.hill);
    }

    pub fn random_direction(&mut self) -> Direction {
        paths::random_direction(self.dice)
    }

    /// Returns the neighbouring cell in a random one of `directions`.
    pub fn random_step(&mut self, directions: DirectionSet) -> Option<Position> {
        directions.random(self.dice).and_then(|direction| self.ahead(direction))
    }
}
