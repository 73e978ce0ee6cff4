//! The scent that foragers leave on cells. A cell stores the time when its scent ends, so fading
//! needs no work per cell.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Position, Size};

use super::paths::{DirectionSet, position};
use crate::ants::units::HillId;

/// The number of cycles until a scent disappears.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Strength(pub u8);

/// The scent on one cell, in the form that saves and pictures use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scent(pub Position, pub HillId, pub Strength);

/// A time in cycles, on a clock that restarts at 0 whenever the game is loaded.
type Time = u32;

#[derive(Debug, Default, Clone, Copy)]
struct Mark {
    hill: Option<HillId>,
    ends: Time,
}

/// The number of cells that a search for scent can skip at once.
const STRIP_CELLS: usize = 64;

pub(crate) struct Scents {
    /// The strength of a newly laid scent.
    pub fresh: Strength,
    size: Size,
    now: Time,
    /// One mark for each cell. It stays empty until the first scent is laid.
    marks: Vec<Mark>,
    /// For each strip of cells, the time when its last scent ends.
    strips: Vec<Time>,
}

impl Scents {
    pub fn new(size: Size) -> Self {
        Self { fresh: Strength::default(), size, now: 0, marks: Vec::new(), strips: Vec::new() }
    }

    /// Lays a scent, replacing any other scent on that cell.
    pub fn lay(&mut self, Scent(at, hill, Strength(cycles)): Scent) {
        if self.marks.is_empty() {
            self.allocate();
        }
        let (index, ends) = (self.size.index(at), self.now + Time::from(cycles));
        self.marks[index] = Mark { hill: Some(hill), ends };
        self.strips[index / STRIP_CELLS] = self.strips[index / STRIP_CELLS].max(ends);
    }

    #[cold]
    fn allocate(&mut self) {
        self.marks = vec![Mark::default(); self.size.cells()];
        self.strips = vec![0; self.size.cells().div_ceil(STRIP_CELLS)];
    }

    /// Like `Meadow::prefetch`, for `cells` and the cells above and below them.
    pub fn prefetch(&self, cells: impl Iterator<Item = Position>) {
        let Some(last) = self.marks.len().checked_sub(1) else { return };
        let row = usize::from(self.size.columns());
        let ends = cells.map(|at| self.size.index(at)).map(|index| {
            let [above, below] = [index.saturating_sub(row), (index + row).min(last)];
            self.marks[above].ends ^ self.marks[index].ends ^ self.marks[below].ends
        });
        std::hint::black_box(ends.max());
    }

    pub fn has(&self, at: Position, hill: HillId) -> bool {
        self.is_at(self.size.index(at), hill)
    }

    /// Returns the scent on a cell, unless it has ended.
    pub fn at(&self, at: Position) -> Option<Scent> {
        let mark = self.marks.get(self.size.index(at))?;
        Some(Scent(at, mark.hill?, self.strength(*mark)?))
    }

    /// Returns the strength that a mark has left, unless it has ended.
    fn strength(&self, mark: Mark) -> Option<Strength> {
        let left = u8::try_from(mark.ends.checked_sub(self.now)?).ok()?;
        (left > 0).then_some(Strength(left))
    }

    #[inline]
    pub fn beside(&self, at: Position, hill: HillId) -> DirectionSet {
        DirectionSet::beside(at, self.size, |index| self.is_at(index, hill))
    }

    #[expect(clippy::needless_bitwise_bool, reason = "a branch here would be hard to predict")]
    fn is_at(&self, index: usize, hill: HillId) -> bool {
        self.marks.get(index).is_some_and(|mark| (mark.ends > self.now) & (mark.hill == Some(hill)))
    }

    /// Removes the scent from a cell, if it belongs to `hill`.
    pub fn remove(&mut self, at: Position, hill: HillId) {
        if self.has(at, hill) {
            self.marks[self.size.index(at)] = Mark::default();
        }
    }

    /// Advances the clock by one cycle.
    pub fn fade(&mut self) {
        self.now += 1;
        // Restart the clock before an end time can overflow.
        if self.now == Time::MAX - Time::from(u8::MAX) {
            let old = std::mem::replace(self, Self { fresh: self.fresh, ..Self::new(self.size) });
            old.all().for_each(|scent| self.lay(scent));
        }
    }

    /// Returns every scent that has not ended, row by row.
    pub fn all(&self) -> impl Iterator<Item = Scent> {
        let strips = self.marks.chunks(STRIP_CELLS).enumerate();
        let marks = strips
            .filter(|&(strip, _)| self.strips[strip] > self.now)
            .flat_map(|(strip, marks)| (strip * STRIP_CELLS..).zip(marks));
        marks.filter_map(|(index, mark)| {
            let strength = self.strength(*mark)?;
            Some(Scent(position(self.size, index), mark.hill?, strength))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT: Position = Position::new(7, 30);

    #[test]
    fn scent_belongs_to_one_hill_and_fades_even_when_the_clock_restarts() {
        let [ours, theirs] = [0, 1].map(HillId::at);
        for now in [0, Time::MAX - 256] {
            let mut scents = Scents { now, fresh: Strength(50), ..Scents::new(Size::new(9, 40)) };
            scents.lay(Scent(AT, theirs, Strength(9)));
            scents.lay(Scent(AT, ours, Strength(3)));
            scents.remove(AT, theirs);
            scents.fade();
            scents.fade();
            assert_eq!([ours, theirs].map(|hill| scents.has(AT, hill)), [true, false]);
            assert!(scents.all().eq([Scent(AT, ours, Strength(1))]));
            scents.fade();
            assert!(!scents.has(AT, ours) && scents.all().next().is_none());
            assert_eq!(scents.fresh, Strength(50));
        }
    }
}
