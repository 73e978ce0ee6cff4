#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Census {
    pub foragers: u32,
    pub warriors: u32,
    pub wars: u32,
}

/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    use super::Census;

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
}

pub trait Temperament {
    fn name(&self) -> &'static str;
    fn breeds_warrior(&self, hill: Census) -> bool;
    fn marches(&self, hill: Census) -> bool;
}

pub fn warlike() -> Box<dyn Temperament> {
    todo!("write a Temperament named warlike, and return it")
}

pub fn industrious() -> Box<dyn Temperament> {
    todo!("write a Temperament named industrious, and return it")
}

pub struct Hill {
    census: Census,
}

impl Hill {
    pub fn new(queen: Box<dyn Temperament>) -> Self {
        todo!("start with no ants, and store the queen")
    }

    pub fn crown(&mut self, queen: Box<dyn Temperament>) {
        todo!("replace the strategy")
    }

    /// Runs one cycle, and returns the updated census.
    pub fn cycle(&mut self) -> Census {
        todo!("breed and march as in `before`, but let the queen decide")
    }
}
