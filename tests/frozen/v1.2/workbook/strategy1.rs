//! strategy1: A hill that delegates decisions to its queen
//!
//! An ant hill has a queen, who makes two decisions in each cycle (each turn of
//! the game). In the module `before`, her behaviour is spread over two
//! `match`es.
//!
//! Make each queen a strategy: its own type, which implements `Temperament`.
//! Then write a `Hill` whose `cycle` has the same steps as `before::cycle`, but
//! calls the strategy for the two decisions.
//!
//! `crown` replaces the hill's queen. The new queen decides from the next cycle
//! on.
//!
//! You will use:
//!
//! - `Box<dyn Temperament>` as the type of the field that holds any queen, and
//!   `Box::new(value)` to create one.
//! - `Census::default()`, which is a hill with no ants.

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

    /// Runs one cycle, and returns the updated census.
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
