//! strategy1: a hill that asks its queen
//!
//! In `before`, each queen is spread over two `match`es inside the hill. Gather
//! each into a `Temperament`, and write a `Hill` that keeps the procedure and asks
//! at those two points.
//!
//! `crown` gives the hill another queen, from the next cycle on.

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Census {
    pub foragers: u32,
    pub warriors: u32,
    pub wars: u32,
}

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    use super::Census;

    // ANCHOR: before
    pub enum Queen {
        Warlike,
        Industrious,
    }

    pub fn cycle(queen: &Queen, hill: &mut Census) {
        let breeds_warrior = match queen {
            Queen::Warlike => hill.foragers >= 2,
            Queen::Industrious => hill.foragers > 4 * hill.warriors,
        };
        if breeds_warrior {
            hill.warriors += 1;
        } else {
            hill.foragers += 1;
        }

        let marches = match queen {
            Queen::Warlike => hill.warriors >= 3,
            Queen::Industrious => hill.warriors >= 10,
        };
        if marches {
            (hill.warriors, hill.wars) = (0, hill.wars + 1);
        }
    }
    // ANCHOR_END: before
}

pub trait Temperament {
    fn name(&self) -> &'static str;
    fn breeds_warrior(&self, hill: Census) -> bool;
    fn marches(&self, hill: Census) -> bool;
}

pub fn warlike() -> Box<dyn Temperament> {
    todo!("write a temperament called warlike, and give one")
}

pub fn industrious() -> Box<dyn Temperament> {
    todo!("write a temperament called industrious, and give one")
}

pub struct Hill {
    census: Census,
}

impl Hill {
    pub fn new(queen: Box<dyn Temperament>) -> Self {
        todo!("start with no ants, and keep the queen")
    }

    pub fn crown(&mut self, queen: Box<dyn Temperament>) {
        todo!("swap the strategy")
    }

    /// Runs one cycle, and gives the census after it.
    pub fn cycle(&mut self) -> Census {
        todo!("breed and march as before, but let the queen decide")
    }
}
