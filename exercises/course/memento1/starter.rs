use std::marker::PhantomData;

/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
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
    // Your fields go here.
}

impl Originator for Farm {
    type Snapshot = FarmSnapshot;

    fn snapshot(&self) -> FarmSnapshot {
        todo!("copy all the state that affects the farm's future")
    }

    fn restore(&mut self, snapshot: FarmSnapshot) {
        todo!("restore the state from the snapshot")
    }
}

pub struct Timeline<O: Originator> {
    // Replace this field with one that stores the snapshots.
    nothing_yet: PhantomData<O>,
}

impl<O: Originator> Timeline<O> {
    pub fn new() -> Self {
        todo!("start with no snapshots")
    }

    pub fn keep(&mut self, originator: &O) {
        todo!("get a snapshot from the originator, and store it")
    }

    pub fn rewind(&mut self, originator: &mut O) -> bool {
        todo!("remove the latest snapshot, and pass it to the originator")
    }
}
