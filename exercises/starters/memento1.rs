//! memento1: a timeline that cannot look inside
//!
//! In `before`, the timeline copies the farm's fields, so they must be public, and
//! it must learn of each new one. The farm below has gained dice. Let it make its
//! own snapshots, and write a `Timeline` that can keep those of any `Originator`.
//!
//! `rewind` goes back to the latest snapshot, forgets it, and says whether there
//! was one. After a rewind the farm must go on just as it did the first time.

use std::marker::PhantomData;

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    // ANCHOR: before
    pub struct Farm {
        pub cycle: u32,
        pub food: u32,
    }

    #[derive(Default)]
    pub struct Timeline(Vec<(u32, u32)>);

    impl Timeline {
        pub fn keep(&mut self, farm: &Farm) {
            self.0.push((farm.cycle, farm.food));
        }

        pub fn rewind(&mut self, farm: &mut Farm) {
            if let Some((cycle, food)) = self.0.pop() {
                (farm.cycle, farm.food) = (cycle, food);
            }
        }
    }
    // ANCHOR_END: before
}

pub trait Originator {
    type Snapshot;

    fn snapshot(&self) -> Self::Snapshot;
    fn restore(&mut self, snapshot: Self::Snapshot);
}

#[derive(Default)]
pub struct Farm {
    cycle: u32,
    food: u32,
    dice: u32,
}

impl Farm {
    /// Runs one cycle, and tells of it.
    pub fn step(&mut self) -> String {
        self.dice = (self.dice * 75 + 74) % 65537;
        self.cycle += 1;
        self.food += self.dice % 6;
        format!("cycle {}: {} food", self.cycle, self.food)
    }
}

/// Its fields are private, so no other module can read or forge one.
pub struct FarmSnapshot {
    // Your fields go here.
}

impl Originator for Farm {
    type Snapshot = FarmSnapshot;

    fn snapshot(&self) -> FarmSnapshot {
        todo!("capture all that decides how the farm goes on")
    }

    fn restore(&mut self, snapshot: FarmSnapshot) {
        todo!("put it back")
    }
}

pub struct Timeline<O: Originator> {
    // Replace this with what the timeline keeps.
    nothing_yet: PhantomData<O>,
}

impl<O: Originator> Timeline<O> {
    pub fn new() -> Self {
        todo!("start with no snapshots")
    }

    pub fn keep(&mut self, originator: &O) {
        todo!("ask for a snapshot, and store it")
    }

    pub fn rewind(&mut self, originator: &mut O) -> bool {
        todo!("hand the latest snapshot back")
    }
}
