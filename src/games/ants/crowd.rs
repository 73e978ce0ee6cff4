//! Who stands where: for one role, a linked list of ants in each cell.
//!
//! A step costs the same however full the cell is, and a cell's list is walked only when a rival
//! may be in it. The links are kept hill by hill, as the ants are, so they stay in the cache while
//! one hill moves. None of this is saved; it is rebuilt from the ants' positions.

use std::cmp::Reverse;

use super::hill::HillId;

/// Where an ant is kept: its hill, and its index in that hill's list for its role.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Seat {
    pub hill: HillId,
    index: u32,
}

impl Seat {
    pub fn new(hill: HillId, index: usize) -> Self {
        // A hill has at most 5,000,000 ants.
        Self { hill, index: index.try_into().unwrap_or(u32::MAX) }
    }

    pub fn index(self) -> usize {
        self.index as usize
    }
}

#[derive(Debug, Default, Clone, Copy)]
struct Cell {
    first: Option<Seat>,
    /// Whether ants of several hills may be here. It can be stale only by being true.
    is_mixed: bool,
}

#[derive(Debug, Default, Clone, Copy)]
struct Link {
    previous: Option<Seat>,
    next: Option<Seat>,
}

/// Cells are known here by their index in the meadow.
pub(super) struct Crowd {
    cells: Vec<Cell>,
    links: Vec<Vec<Link>>,
}

impl Crowd {
    pub fn new(cells: usize) -> Self {
        Self { cells: vec![Cell::default(); cells], links: Vec::new() }
    }

    /// Seats a new ant of `hill`, after all its others, in `cell`.
    pub fn add(&mut self, hill: HillId, cell: usize) {
        if self.links.len() <= hill.index() {
            self.links.resize_with(hill.index() + 1, Vec::new);
        }
        let links = &mut self.links[hill.index()];
        let seat = Seat::new(hill, links.len());
        links.push(Link::default());
        self.enter(seat, cell);
    }

    #[inline]
    pub fn shift(&mut self, seat: Seat, from: usize, to: usize) {
        self.leave(seat, from);
        self.enter(seat, to);
    }

    /// Removes the ant at `seat`, in `cell`. As with `Vec::swap_remove`, its hill's last ant, who
    /// stands in `cell_of_last`, takes the seat.
    pub fn swap_remove(&mut self, seat: Seat, cell: usize, cell_of_last: usize) {
        let last = Seat::new(seat.hill, self.links[seat.hill.index()].len() - 1);
        self.leave(seat, cell);
        if seat != last {
            self.leave(last, cell_of_last);
            self.enter(seat, cell_of_last);
        }
        self.links[seat.hill.index()].pop();
    }

    #[inline]
    pub fn may_hold_rivals(&self, cell: usize, of: HillId) -> bool {
        let Cell { first, is_mixed } = self.cells[cell];
        // Whether a cell is empty is a coin toss, so this does not branch on it.
        is_mixed | (first.map_or(of, |first| first.hill) != of)
    }

    /// The ants in `cell` that are not `of` this hill, highest seat first. That order is the same
    /// after a load, and removing one of them does not unseat those that follow.
    pub fn rivals(&mut self, cell: usize, of: HillId) -> Vec<Seat> {
        let first = self.cells[cell].first;
        let all =
            std::iter::successors(first, |seat| self.links[seat.hill.index()][seat.index()].next);
        let mut rivals: Vec<_> = all.filter(|seat| seat.hill != of).collect();
        if rivals.is_empty() {
            self.cells[cell].is_mixed = false;
        }
        rivals.sort_unstable_by_key(|&seat| Reverse(seat));
        rivals
    }

    #[inline]
    fn enter(&mut self, seat: Seat, cell: usize) {
        let is_mixed = self.may_hold_rivals(cell, seat.hill);
        let next = self.cells[cell].first;
        self.cells[cell] = Cell { first: Some(seat), is_mixed };
        *self.link(seat) = Link { previous: None, next };
        if let Some(next) = next {
            self.link(next).previous = Some(seat);
        }
    }

    #[inline]
    fn leave(&mut self, seat: Seat, cell: usize) {
        let Link { previous, next } = *self.link(seat);
        if let Some(next) = next {
            self.link(next).previous = previous;
        }
        match previous {
            Some(previous) => self.link(previous).next = next,
            None => self.cells[cell].first = next,
        }
    }

    #[inline]
    fn link(&mut self, seat: Seat) -> &mut Link {
        &mut self.links[seat.hill.index()][seat.index()]
    }
}
