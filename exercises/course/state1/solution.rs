//! A solution to state1.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sight {
    Food,
    Home,
    Enemy,
}

pub trait State {
    fn name(&self) -> &'static str;

    /// Returns the next state, or `None` if `sight` does not change the state.
    fn next(&self, sight: Sight) -> Option<Box<dyn State>>;
}

struct Searching;

impl State for Searching {
    fn name(&self) -> &'static str {
        "searching"
    }

    fn next(&self, sight: Sight) -> Option<Box<dyn State>> {
        match sight {
            Sight::Food => Some(Box::new(Carrying)),
            Sight::Enemy => Some(Box::new(Fleeing)),
            Sight::Home => None,
        }
    }
}

struct Carrying;

impl State for Carrying {
    fn name(&self) -> &'static str {
        "carrying"
    }

    fn next(&self, sight: Sight) -> Option<Box<dyn State>> {
        match sight {
            Sight::Home => Some(Box::new(Searching)),
            Sight::Enemy => Some(Box::new(Fleeing)),
            Sight::Food => None,
        }
    }
}

struct Fleeing;

impl State for Fleeing {
    fn name(&self) -> &'static str {
        "fleeing"
    }

    fn next(&self, sight: Sight) -> Option<Box<dyn State>> {
        match sight {
            Sight::Home => Some(Box::new(Searching)),
            Sight::Food | Sight::Enemy => None,
        }
    }
}

/// Returns a forager's initial state.
pub fn searching() -> Box<dyn State> {
    Box::new(Searching)
}

pub struct Forager {
    state: Box<dyn State>,
}

impl Forager {
    pub fn new(state: Box<dyn State>) -> Self {
        Self { state }
    }

    pub fn doing(&self) -> &'static str {
        self.state.name()
    }

    pub fn see(&mut self, sight: Sight) {
        if let Some(next) = self.state.next(sight) {
            self.state = next;
        }
    }
}
