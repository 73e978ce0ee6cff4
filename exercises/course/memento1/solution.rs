//! A solution to memento1.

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
    /// Runs one cycle, and returns a description of it.
    pub fn step(&mut self) -> String {
        self.dice = (self.dice * 75 + 74) % 65537;
        self.cycle += 1;
        self.food += self.dice % 6;
        format!("cycle {}: {} food", self.cycle, self.food)
    }
}

/// The memento. Its fields are private, so no other module can read or create one.
pub struct FarmSnapshot {
    cycle: u32,
    food: u32,
    dice: u32,
}

impl Originator for Farm {
    type Snapshot = FarmSnapshot;

    fn snapshot(&self) -> FarmSnapshot {
        FarmSnapshot { cycle: self.cycle, food: self.food, dice: self.dice }
    }

    fn restore(&mut self, snapshot: FarmSnapshot) {
        let FarmSnapshot { cycle, food, dice } = snapshot;
        *self = Self { cycle, food, dice };
    }
}

pub struct Timeline<O: Originator> {
    snapshots: Vec<O::Snapshot>,
}

impl<O: Originator> Timeline<O> {
    pub fn new() -> Self {
        Self { snapshots: Vec::new() }
    }

    pub fn keep(&mut self, originator: &O) {
        self.snapshots.push(originator.snapshot());
    }

    pub fn rewind(&mut self, originator: &mut O) -> bool {
        let Some(snapshot) = self.snapshots.pop() else { return false };
        originator.restore(snapshot);
        true
    }
}
