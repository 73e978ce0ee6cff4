//! Records which ants are in each cell, with one linked list per cell and role.
//!
//! A step takes the same time however full the cell is, and a list is searched only if it may hold
//! a rival. The lists are not saved: a load rebuilds them from the ants' positions.

use crate::ants::units::HillId;

/// Where an ant is stored: its hill, and its index in that hill's list of foragers or warriors.
/// Unlike an `AntId`, an ant's handle can change when another ant of its list dies.
#[derive(Debug, Clone, Copy)]
pub(crate) struct AntHandle {
    pub hill: HillId,
    pub index: usize,
}

/// An [`AntHandle`] packed into one number. Each hill has its own range of slots.
type Slot = u32;

/// Marks the end of a list. This slot has a dummy link that may be overwritten, so a step needs no
/// branch for the ends of a list. The processor could not predict such a branch.
const END_OF_LIST: Slot = 0;

/// The start of one cell's list: its first slot, plus the [`ListHead::MIXED`] flag.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct ListHead(Slot);

impl ListHead {
    /// Set if the cell may hold ants of several hills. The flag can stay set after the rivals have
    /// left, but it is never wrongly clear. It is larger than any slot, so every hill treats a
    /// mixed cell as a rival's.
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

/// The links of all the lists for one role. Each cell stores the [`ListHead`] of its own list.
#[derive(Default)]
pub(crate) struct Occupancy {
    slots_per_hill: usize,
    links: Vec<Link>,
}

impl Occupancy {
    pub fn new(hills: usize, max_ants: usize) -> Self {
        Self { slots_per_hill: max_ants, links: vec![Link::default(); 1 + hills * max_ants] }
    }

    pub fn enter(&mut self, handle: AntHandle, cell: &mut ListHead) {
        let (slot, next) = (self.slot(handle), cell.first());
        cell.0 = slot + if self.may_hold_rivals(*cell, handle.hill) { ListHead::MIXED } else { 0 };
        self.links[slot as usize] = Link { previous: END_OF_LIST, next };
        self.links[next as usize].previous = slot;
    }

    pub fn leave(&mut self, handle: AntHandle, cell: &mut ListHead) {
        let Link { previous, next } = self.links[self.slot(handle) as usize];
        self.links[next as usize].previous = previous;
        self.links[previous as usize].next = next;
        let without_first = cell.0 - cell.first() + next;
        cell.0 = std::hint::select_unpredictable(previous == END_OF_LIST, without_first, cell.0);
    }

    #[expect(clippy::needless_bitwise_bool, reason = "a branch here would be hard to predict")]
    pub fn may_hold_rivals(&self, cell: ListHead, hill: HillId) -> bool {
        let is_own = (cell.0.wrapping_sub(self.slot(AntHandle { hill, index: 0 })) as usize)
            < self.slots_per_hill;
        (cell.0 != END_OF_LIST) & !is_own
    }

    /// Returns the ants in `cell` that do not belong to `hill`, highest slot first. This order is
    /// the same after a load, and removing one of the ants does not change the handles that follow
    /// it.
    pub fn rivals(&self, cell: &mut ListHead, hill: HillId) -> Vec<AntHandle> {
        let all =
            std::iter::successors(Some(cell.first()), |&slot| Some(self.links[slot as usize].next));
        let handles = all.take_while(|&slot| slot != END_OF_LIST).map(|slot| self.handle(slot));
        let mut rivals: Vec<_> = handles.filter(|handle| handle.hill != hill).collect();
        if rivals.is_empty() {
            cell.0 = cell.first();
        }
        rivals.sort_unstable_by_key(|&handle| std::cmp::Reverse(self.slot(handle)));
        rivals
    }

    #[expect(clippy::cast_possible_truncation, reason = "a farm has at most 5,000,000 ants")]
    fn slot(&self, handle: AntHandle) -> Slot {
        (1 + handle.hill.index() * self.slots_per_hill + handle.index) as Slot
    }

    fn handle(&self, slot: Slot) -> AntHandle {
        let number = slot as usize - 1;
        AntHandle {
            hill: HillId::at(number / self.slots_per_hill),
            index: number % self.slots_per_hill,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn may_hold_rivals_is_true_only_while_a_rival_may_be_in_the_cell() {
        let [ours, theirs] =
            [0, 1].map(|hill| AntHandle { hill: HillId::at(hill), index: 3 * (1 - hill) });
        let (mut occupancy, mut cell) = (Occupancy::new(2, 4), ListHead::default());
        let suspects = |occupancy: &Occupancy, cell| {
            [ours, theirs].map(|handle| occupancy.may_hold_rivals(cell, handle.hill))
        };
        assert_eq!(suspects(&occupancy, cell), [false, false]);
        occupancy.enter(theirs, &mut cell);
        assert_eq!(suspects(&occupancy, cell), [true, false]);
        occupancy.enter(ours, &mut cell);
        assert_eq!(suspects(&occupancy, cell), [true, true]);
        occupancy.leave(theirs, &mut cell);
        assert!(occupancy.rivals(&mut cell, ours.hill).is_empty());
        assert_eq!(suspects(&occupancy, cell), [false, true]);
    }
}
