//! state1: a forager who is one thing at a time
//!
//! In `before`, two flags say what a forager is doing, and every method tests
//! them. Give each of "searching", "carrying" and "fleeing" a type that is a
//! `State`, and write a `Forager` who only hands each call to her present one.
//!
//! She should behave as she did. A state that stays answers `None`.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sight {
    Food,
    Home,
    Enemy,
}

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    use super::Sight;

    // ANCHOR: before
    #[derive(Default)]
    pub struct Forager {
        is_laden: bool,
        is_fleeing: bool,
    }

    impl Forager {
        pub fn doing(&self) -> &'static str {
            if self.is_fleeing {
                "fleeing"
            } else if self.is_laden {
                "carrying"
            } else {
                "searching"
            }
        }

        pub fn see(&mut self, sight: Sight) {
            match sight {
                Sight::Food if !self.is_fleeing => self.is_laden = true,
                Sight::Food => {}
                Sight::Enemy => (self.is_laden, self.is_fleeing) = (false, true),
                Sight::Home => (self.is_laden, self.is_fleeing) = (false, false),
            }
        }
    }
    // ANCHOR_END: before
}

pub trait State {
    fn name(&self) -> &'static str;

    /// The state that takes over, if this `sight` changes anything.
    fn next(&self, sight: Sight) -> Option<Box<dyn State>>;
}

/// The state in which a forager is born.
pub fn searching() -> Box<dyn State> {
    todo!("write the three states, and give the first")
}

pub struct Forager {
    // Your field goes here.
}

impl Forager {
    pub fn new(state: Box<dyn State>) -> Self {
        todo!("keep the state")
    }

    pub fn doing(&self) -> &'static str {
        todo!("ask the present state")
    }

    pub fn see(&mut self, sight: Sight) {
        todo!("ask the present state what comes next, and change to that")
    }
}
