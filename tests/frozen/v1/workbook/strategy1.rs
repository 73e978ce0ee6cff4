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

pub trait Temperament {
    fn name(&self) -> &'static str;
    fn breeds_warrior(&self, hill: Census) -> bool;
    fn marches(&self, hill: Census) -> bool;
}

struct Warlike;

impl Temperament for Warlike {
    fn name(&self) -> &'static str {
        "warlike"
    }

    fn breeds_warrior(&self, hill: Census) -> bool {
        hill.foragers >= 2
    }

    fn marches(&self, hill: Census) -> bool {
        hill.warriors >= 3
    }
}

struct Industrious;

impl Temperament for Industrious {
    fn name(&self) -> &'static str {
        "industrious"
    }

    fn breeds_warrior(&self, hill: Census) -> bool {
        hill.foragers > 4 * hill.warriors
    }

    fn marches(&self, hill: Census) -> bool {
        hill.warriors >= 10
    }
}

pub fn warlike() -> Box<dyn Temperament> {
    Box::new(Warlike)
}

pub fn industrious() -> Box<dyn Temperament> {
    Box::new(Industrious)
}

pub struct Hill {
    census: Census,
    queen: Box<dyn Temperament>,
}

impl Hill {
    pub fn new(queen: Box<dyn Temperament>) -> Self {
        Self { census: Census::default(), queen }
    }

    pub fn crown(&mut self, queen: Box<dyn Temperament>) {
        self.queen = queen;
    }

    /// Runs one cycle, and gives the census after it.
    pub fn cycle(&mut self) -> Census {
        let hill = &mut self.census;
        if self.queen.breeds_warrior(*hill) {
            hill.warriors += 1;
        } else {
            hill.foragers += 1;
        }
        if self.queen.marches(*hill) {
            (hill.warriors, hill.wars) = (0, hill.wars + 1);
        }
        *hill
    }
}
