//! Scent: a hill's mark on a cell. Only the time when it ends is stored, so fading costs nothing.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Position, Size};

use super::ids::HillId;
use super::paths::position;
use super::ways::Ways;

/// The cycles that a scent still lasts.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Strength(pub u8);

/// The scent on one cell, as a save and a picture have it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Scent(pub Position, pub HillId, pub Strength);

/// A cycle by the scents' own clock, which starts again with each load.
type Time = u32;

#[derive(Debug, Default, Clone, Copy)]
struct Mark {
    hill: Option<HillId>,
    ends: Time,
}

/// The cells that a search for scent can pass over at once.
const STRIP: usize = 64;

pub(super) struct Scents {
    /// That of a scent which an ant has just laid.
    pub fresh: Strength,
    size: Size,
    now: Time,
    /// One for each cell, or none until a scent is laid.
    marks: Vec<Mark>,
    /// For each strip of cells, when its last scent ends.
    strips: Vec<Time>,
}

impl Scents {
    pub fn new(size: Size) -> Self {
        Self { fresh: Strength::default(), size, now: 0, marks: Vec::new(), strips: Vec::new() }
    }

    /// Lays a scent, over any other.
    #[inline]
    pub fn lay(&mut self, Scent(at, hill, Strength(cycles)): Scent) {
        if self.marks.is_empty() {
            self.make_room();
        }
        let (index, ends) = (self.size.index(at), self.now + Time::from(cycles));
        self.marks[index] = Mark { hill: Some(hill), ends };
        self.strips[index / STRIP] = self.strips[index / STRIP].max(ends);
    }

    #[cold]
    fn make_room(&mut self) {
        self.marks = vec![Mark::default(); self.size.cells()];
        self.strips = vec![0; self.size.cells().div_ceil(STRIP)];
    }

    /// As [`Meadow::warm`](super::meadow::Meadow::warm), for the rows that ants in `cells` can smell.
    pub fn warm(&self, cells: impl Iterator<Item = Position>) {
        let Some(last) = self.marks.len().checked_sub(1) else { return };
        let row = usize::from(self.size.columns());
        let ends = cells.map(|at| self.size.index(at)).map(|index| {
            let [above, below] = [index.saturating_sub(row), (index + row).min(last)];
            self.marks[above].ends ^ self.marks[index].ends ^ self.marks[below].ends
        });
        std::hint::black_box(ends.max());
    }

    #[inline]
    pub fn has(&self, at: Position, hill: HillId) -> bool {
        self.is_at(self.size.index(at), hill)
    }

    #[inline]
    pub fn beside(&self, at: Position, hill: HillId) -> Ways {
        Ways::beside(at, self.size, |index| self.is_at(index, hill))
    }

    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "whether a cell has scent is a poor branch")]
    fn is_at(&self, index: usize, hill: HillId) -> bool {
        self.marks.get(index).is_some_and(|it| (it.ends > self.now) & (it.hill == Some(hill)))
    }

    /// Wipes the cell, if its scent is that of `hill`.
    pub fn wipe(&mut self, at: Position, hill: HillId) {
        if self.has(at, hill) {
            self.marks[self.size.index(at)] = Mark::default();
        }
    }

    /// Lets a cycle pass.
    pub fn fade(&mut self) {
        self.now += 1;
        // The clock starts again before an end could overflow it.
        if self.now == Time::MAX - Time::from(u8::MAX) {
            let old = std::mem::replace(self, Self { fresh: self.fresh, ..Self::new(self.size) });
            old.all().for_each(|scent| self.lay(scent));
        }
    }

    /// Every scent that has not ended, row after row.
    pub fn all(&self) -> impl Iterator<Item = Scent> {
        let strips = self.marks.chunks(STRIP).enumerate();
        let marks = strips
            .filter(|&(strip, _)| self.strips[strip] > self.now)
            .flat_map(|(strip, marks)| (strip * STRIP..).zip(marks));
        marks.filter_map(|(index, mark)| {
            let left = u8::try_from(mark.ends.checked_sub(self.now)?).ok().filter(|&n| n > 0)?;
            Some(Scent(position(self.size, index), mark.hill?, Strength(left)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT: Position = Position::new(7, 30);

    #[test]
    fn scent_belongs_to_one_hill_and_fades_even_as_the_clock_starts_again() {
        let [ours, theirs] = [0, 1].map(HillId::at);
        for now in [0, Time::MAX - 256] {
            let mut scents = Scents { now, fresh: Strength(50), ..Scents::new(Size::new(9, 40)) };
            scents.lay(Scent(AT, theirs, Strength(9)));
            scents.lay(Scent(AT, ours, Strength(3)));
            scents.wipe(AT, theirs);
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
