//! Who stands where: for one role, a linked list of ants in each cell.
//!
//! A step costs the same however full the cell is, and a list is walked only when a rival may be in
//! it. None of this is saved; it is rebuilt from the ants' positions.

use super::ids::HillId;

/// Where an ant is kept: its hill, and its index in that hill's list for its role.
#[derive(Debug, Clone, Copy)]
pub(super) struct Seat {
    pub hill: HillId,
    pub index: usize,
}

/// A seat as one small number. Each hill has a range of them, so the number tells the hill.
type Slot = u32;

/// Ends a list. It has a link of its own that may be scribbled on, which spares a step the
/// branches that a processor could not predict.
const NOBODY: Slot = 0;

/// The start of one cell's list: its first slot, with [`Head::MIXED`] added.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Head(Slot);

impl Head {
    /// Set if ants of several hills may be here. It can be stale only by being set. It lies above
    /// every hill's range, so a mixed cell looks like a rival's to all.
    const MIXED: Slot = 1 << 31;

    fn first(self) -> Slot {
        self.0 & !Self::MIXED
    }
}

#[derive(Debug, Default, Clone, Copy)]
struct Link {
    previous: Slot,
    next: Slot,
}

#[derive(Default)]
pub(super) struct Crowd {
    slots_per_hill: usize,
    links: Vec<Link>,
}

impl Crowd {
    pub fn new(hills: usize, max_ants: usize) -> Self {
        Self { slots_per_hill: max_ants, links: vec![Link::default(); 1 + hills * max_ants] }
    }

    #[inline]
    pub fn enter(&mut self, seat: Seat, cell: &mut Head) {
        let (slot, next) = (self.slot(seat), cell.first());
        cell.0 = slot + if self.may_hold_rivals(*cell, seat.hill) { Head::MIXED } else { 0 };
        self.links[slot as usize] = Link { previous: NOBODY, next };
        self.links[next as usize].previous = slot;
    }

    #[inline]
    pub fn leave(&mut self, seat: Seat, cell: &mut Head) {
        let Link { previous, next } = self.links[self.slot(seat) as usize];
        self.links[next as usize].previous = previous;
        self.links[previous as usize].next = next;
        let without_first = cell.0 - cell.first() + next;
        cell.0 = std::hint::select_unpredictable(previous == NOBODY, without_first, cell.0);
    }

    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "whether a cell is empty is a poor branch")]
    pub fn may_hold_rivals(&self, cell: Head, hill: HillId) -> bool {
        let is_ours = (cell.0.wrapping_sub(self.slot(Seat { hill, index: 0 })) as usize)
            < self.slots_per_hill;
        (cell.0 != NOBODY) & !is_ours
    }

    /// The ants in `cell` that are not of `hill`, the highest seat first. That order is the same
    /// after a load, and removing one of them does not unseat those that follow.
    pub fn rivals(&self, cell: &mut Head, hill: HillId) -> Vec<Seat> {
        let all =
            std::iter::successors(Some(cell.first()), |&slot| Some(self.links[slot as usize].next));
        let seats = all.take_while(|&slot| slot != NOBODY).map(|slot| self.seat(slot));
        let mut rivals: Vec<_> = seats.filter(|seat| seat.hill != hill).collect();
        if rivals.is_empty() {
            cell.0 = cell.first();
        }
        rivals.sort_unstable_by_key(|&seat| std::cmp::Reverse(self.slot(seat)));
        rivals
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a farm has at most 5,000,000 seats")]
    fn slot(&self, seat: Seat) -> Slot {
        (1 + seat.hill.index() * self.slots_per_hill + seat.index) as Slot
    }

    fn seat(&self, slot: Slot) -> Seat {
        let number = slot as usize - 1;
        Seat { hill: HillId::at(number / self.slots_per_hill), index: number % self.slots_per_hill }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_suspected_only_while_a_rival_may_be_in_it() {
        let [ours, theirs] =
            [0, 1].map(|hill| Seat { hill: HillId::at(hill), index: 3 * (1 - hill) });
        let (mut crowd, mut cell) = (Crowd::new(2, 4), Head::default());
        let suspects =
            |crowd: &Crowd, cell| [ours, theirs].map(|seat| crowd.may_hold_rivals(cell, seat.hill));
        assert_eq!(suspects(&crowd, cell), [false, false]);
        crowd.enter(theirs, &mut cell);
        assert_eq!(suspects(&crowd, cell), [true, false]);
        crowd.enter(ours, &mut cell);
        assert_eq!(suspects(&crowd, cell), [true, true]);
        crowd.leave(theirs, &mut cell);
        assert!(crowd.rivals(&mut cell, ours.hill).is_empty());
        assert_eq!(suspects(&crowd, cell), [false, true]);
    }
}
