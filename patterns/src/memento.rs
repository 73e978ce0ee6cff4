//! Memento: an [`Originator`] gives out snapshots of itself, and a [`Timeline`] keeps them unread.

mod thinning;

use std::rc::Rc;

use crate::support::Problem;

// ANCHOR: originator
/// Something that can be taken back to an earlier state.
pub trait Originator: Sized {
    /// Its state at one moment. A caretaker can weigh this, and do nothing else with it.
    type Snapshot: Weight;

    /// Captures the present state.
    ///
    /// # Errors
    /// If it cannot be captured in `most` bytes.
    fn snapshot(&self, most: usize) -> Result<Self::Snapshot, Problem>;

    /// A copy of itself as it was at `snapshot`.
    ///
    /// # Errors
    /// If the snapshot does not give a sound state.
    fn restore(&self, snapshot: &Self::Snapshot) -> Result<Self, Problem>;
}

/// Something that takes up memory.
pub trait Weight {
    /// How much.
    fn bytes(&self) -> usize;
}
// ANCHOR_END: originator

/// A number of cycles since a timeline began.
pub type Cycle = u64;

/// However small they are, more would cost more to thin out than they save in replays.
const MOST_CHAPTERS: usize = 1000;

// ANCHOR: timeline
/// The caretaker. It keeps snapshots of an `O` and the inputs between them, within a budget.
pub struct Timeline<O: Originator, Input> {
    chapters: Vec<Chapter<O::Snapshot, Input>>,
    now: Cycle,
    budget: usize,
    bytes: usize,
}

/// A snapshot, and each input that came before the next one.
struct Chapter<Snapshot, Input> {
    cycle: Cycle,
    snapshot: Rc<Snapshot>,
    inputs: Vec<(Cycle, Input)>,
}
// ANCHOR_END: timeline

/// The way back to a cycle: start from `originator`, and give it each input again in its cycle.
pub struct Branch<O: Originator, Input> {
    /// A copy, as it was at the latest snapshot that is early enough.
    pub originator: O,
    /// The timeline as it was then.
    pub timeline: Timeline<O, Input>,
    /// The inputs from then until the cycle's end.
    pub inputs: Vec<(Cycle, Input)>,
}

/// The latest stretch of a timeline, to be played again.
pub struct LeadUp<O, Input> {
    /// A copy, as it was where the stretch begins.
    pub originator: O,
    /// The cycle in which it begins.
    pub cycle: Cycle,
    /// Each input since then.
    pub inputs: Vec<(Cycle, Input)>,
}

impl<O: Originator, Input: Weight + Clone> Timeline<O, Input> {
    /// An empty timeline that will keep no more than `budget` bytes.
    pub fn new(budget: usize) -> Self {
        Self { chapters: Vec::new(), now: 0, budget, bytes: 0 }
    }

    /// The present cycle.
    pub fn now(&self) -> Cycle {
        self.now
    }

    /// The earliest cycle that can be gone back to, if any can.
    pub fn start(&self) -> Option<Cycle> {
        self.chapters.first().map(|chapter| chapter.cycle)
    }

    /// Keeps a snapshot of `originator` as it is now.
    ///
    /// # Errors
    /// Those of [`Originator::snapshot`].
    pub fn keep(&mut self, originator: &O) -> Result<(), Problem> {
        let snapshot = Rc::new(originator.snapshot(self.budget)?);
        self.bytes += snapshot.bytes();
        self.chapters.push(Chapter { cycle: self.now, snapshot, inputs: Vec::new() });
        self.fit_budget();
        Ok(())
    }

    /// Notes an input that the originator was given in the present cycle.
    pub fn note(&mut self, input: Input) {
        if let Some(chapter) = self.chapters.last_mut() {
            self.bytes += input.bytes();
            chapter.inputs.push((self.now, input));
            self.fit_budget();
        }
    }

    /// Notes that the originator has run a cycle.
    pub fn advance(&mut self) {
        self.now += 1;
    }

    /// The way back to `cycle`. The timeline and the `present` are left as they are.
    ///
    /// # Errors
    /// If that is before the start, and those of [`Originator::restore`].
    pub fn branch(&self, cycle: Cycle, present: &O) -> Result<Branch<O, Input>, Problem> {
        let early_enough = self.chapters.partition_point(|chapter| chapter.cycle <= cycle);
        let [earlier @ .., last] = &self.chapters[..early_enough] else {
            return Err(Problem::new("the timeline does not go back that far"));
        };
        let originator = present.restore(&last.snapshot)?;
        let inputs = last.inputs.iter().take_while(|(when, _)| *when <= cycle).cloned().collect();

        let mut chapters: Vec<_> = earlier.iter().map(|old| old.with(&old.inputs)).collect();
        chapters.push(last.with(&[]));
        let bytes = chapters.iter().map(Chapter::bytes).sum();
        let timeline = Self { chapters, now: last.cycle, budget: self.budget, bytes };
        Ok(Branch { originator, timeline, inputs })
    }

    /// The way to the present from a snapshot that is no later than `cycle`, and that has at least
    /// `inputs` after it. If there is none, it is the way from the first.
    ///
    /// # Errors
    /// If the timeline is empty, and those of [`Originator::restore`].
    pub fn lead_up(
        &self,
        cycle: Cycle,
        inputs: usize,
        present: &O,
    ) -> Result<LeadUp<O, Input>, Problem> {
        let mut after = 0;
        let is_early_enough = |chapter: &Chapter<_, _>| {
            after += chapter.inputs.len();
            chapter.cycle <= cycle && after >= inputs
        };
        let chapters =
            &self.chapters[self.chapters.iter().rposition(is_early_enough).unwrap_or(0)..];
        let first = chapters.first().ok_or_else(|| Problem::new("it has no past"))?;
        let inputs = chapters.iter().flat_map(|chapter| &chapter.inputs).cloned().collect();
        Ok(LeadUp { originator: present.restore(&first.snapshot)?, cycle: first.cycle, inputs })
    }

    /// Every input that it has, in order and with its cycle.
    pub fn inputs(&self) -> impl Iterator<Item = &(Cycle, Input)> {
        self.chapters.iter().flat_map(|chapter| &chapter.inputs)
    }

    /// What its snapshots and its inputs weigh.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Drops snapshots but never the first, which only makes replays longer. If that is not
    /// enough, the whole past goes.
    fn fit_budget(&mut self) {
        while self.bytes > self.budget || self.chapters.len() > MOST_CHAPTERS {
            let cycles: Vec<_> = self.chapters.iter().map(|chapter| chapter.cycle).collect();
            let Some(index) = thinning::least_missed(&cycles, self.now) else {
                (self.chapters, self.bytes) = (Vec::new(), 0);
                return;
            };
            let Chapter { snapshot, inputs, .. } = self.chapters.remove(index);
            self.chapters[index - 1].inputs.extend(inputs);
            self.bytes -= snapshot.bytes();
        }
    }
}

impl<Snapshot: Weight, Input: Weight + Clone> Chapter<Snapshot, Input> {
    /// The same snapshot, with these `inputs` after it.
    fn with(&self, inputs: &[(Cycle, Input)]) -> Self {
        Self { cycle: self.cycle, snapshot: self.snapshot.clone(), inputs: inputs.to_vec() }
    }

    fn bytes(&self) -> usize {
        self.snapshot.bytes() + self.inputs.iter().map(|(_, input)| input.bytes()).sum::<usize>()
    }
}

#[cfg(test)]
mod tests;
