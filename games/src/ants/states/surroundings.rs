//! All that an ant knows as it takes a step: its own cell, the four beside it, and the way home.

use tiltyard_patterns::{Dice, Direction, Position};

use crate::ants::ids::HillId;
use crate::ants::meadow::Meadow;
use crate::ants::paths::{self, nearer};
use crate::ants::scent::Scent;
use crate::ants::ways::Ways;

pub struct Surroundings<'a> {
    pub at: Position,
    pub is_laden: bool,
    pub hill: HillId,
    pub home: Position,
    /// Set by a state, for the hill to act on once the step is over.
    pub has_raised_the_alarm: bool,
    pub meadow: &'a mut Meadow,
    pub dice: &'a mut Dice,
}

impl<'a> Surroundings<'a> {
    /// Those of an ant that carries nothing, before its step.
    #[inline]
    pub fn new(
        at: Position,
        hill: HillId,
        home: Position,
        meadow: &'a mut Meadow,
        dice: &'a mut Dice,
    ) -> Self {
        Self { at, is_laden: false, hill, home, has_raised_the_alarm: false, meadow, dice }
    }

    #[inline]
    pub fn is_home(&self) -> bool {
        self.at == self.home
    }

    #[inline]
    pub fn ahead(&self, way: Direction) -> Option<Position> {
        self.meadow.size.shift(self.at, way.delta())
    }

    /// The cells beside it that are nearer to `goal`, the straighter way first.
    #[inline]
    pub fn toward(&self, goal: Position) -> [Position; 2] {
        nearer(self.at, goal)
    }

    #[inline]
    pub fn homeward(&self) -> Position {
        self.toward(self.home)[0]
    }

    /// The ways to a cell with food.
    #[inline]
    pub fn food(&self) -> Ways {
        self.meadow.food_beside(self.at)
    }

    /// The ways to a cell with the scent of its own hill.
    #[inline]
    pub fn trail(&self) -> Ways {
        self.meadow.scents.beside(self.at, self.hill)
    }

    /// The ways to food, or else along the trail away from home.
    #[inline]
    pub fn onward(&self) -> Ways {
        self.food().or_else(|| self.trail() & Ways::away(self.at, self.home))
    }

    /// Whether `cell` has the scent of its own hill.
    #[inline]
    pub fn has_scent(&self, cell: Position) -> bool {
        self.meadow.scents.has(cell, self.hill)
    }

    #[inline]
    pub fn lay_scent(&mut self) {
        let scents = &mut self.meadow.scents;
        scents.lay(Scent(self.at, self.hill, scents.fresh));
    }

    pub fn wipe_scent(&mut self) {
        self.meadow.scents.wipe(self.at, self.hill);
    }

    #[inline]
    pub fn any_way(&mut self) -> Direction {
        paths::any_way(self.dice)
    }

    /// The next cell along one of `ways`, at random if there are several.
    #[inline]
    pub fn along(&mut self, ways: Ways) -> Option<Position> {
        ways.any(self.dice).and_then(|way| self.ahead(way))
    }
}
