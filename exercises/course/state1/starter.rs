#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sight {
    Food,
    Home,
    Enemy,
}

/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    use super::Sight;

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
}

pub trait State {
    fn name(&self) -> &'static str;

    /// Returns the next state, or `None` if `sight` does not change the state.
    fn next(&self, sight: Sight) -> Option<Box<dyn State>>;
}

/// Returns a forager's initial state.
pub fn searching() -> Box<dyn State> {
    todo!("write the three states, and return the first")
}

pub struct Forager {
    // Your field goes here.
}

impl Forager {
    pub fn new(state: Box<dyn State>) -> Self {
        todo!("store the state")
    }

    pub fn doing(&self) -> &'static str {
        todo!("return the name of the current state")
    }

    pub fn see(&mut self, sight: Sight) {
        todo!("get the next state from the current one, and switch to it if there is one")
    }
}
