//! Shortest walks across a board, edges wrapped.

use std::collections::VecDeque;

use tiltyard_patterns::{Direction, Position, Size};

use crate::knight::board::{Board, MOST_CELLS, Pose};
use crate::knight::coins::Coins;
use crate::knight::notation::{Steps, letter_of};

/// A place that the knight may set out from, and what it cost to get there.
#[derive(Debug, Clone, Copy)]
pub(super) struct Start<T> {
    pub at: Position,
    pub cost: Coins,
    /// How he got there.
    pub via: T,
}

/// For each cell, the cheapest way to it from any of several starts.
pub(super) struct Paths<T> {
    size: Size,
    cheapest: [Option<(Coins, T)>; MOST_CELLS],
}

impl Paths<()> {
    pub fn from_cell(board: &Board, at: Position) -> Self {
        Self::from_any(board, &[Start { at, cost: Coins::default(), via: () }])
    }
}

impl<T: Copy> Paths<T> {
    /// A breadth-first search, which each start joins once its cost is reached. `starts` are
    /// sorted, the cheapest first.
    pub fn from_any(board: &Board, starts: &[Start<T>]) -> Self {
        let size = board.size();
        let mut cheapest = [None; MOST_CELLS];
        let mut starts = starts.iter().copied().peekable();
        let mut queue = VecDeque::<Start<T>>::with_capacity(MOST_CELLS);
        loop {
            let next_cost = queue.front().map_or(Coins::MAX, |next| next.cost);
            let Some(here) =
                starts.next_if(|start| start.cost <= next_cost).or_else(|| queue.pop_front())
            else {
                return Self { size, cheapest };
            };
            let mut reach = |at: Position, cost: Coins| {
                let known = &mut cheapest[size.index(at)];
                let is_better = known.is_none_or(|(known, _)| cost < known);
                if is_better {
                    *known = Some((cost, here.via));
                }
                is_better
            };
            reach(here.at, here.cost);
            let cost = here.cost + Coins::STEP;
            for at in Direction::ALL.map(|way| size.wrap(here.at, way)) {
                if board.is_free(at) && reach(at, cost) {
                    queue.push_back(Start { at, cost, via: here.via });
                }
            }
        }
    }

    /// The cost of reaching `at`, and how the start of that walk was reached.
    #[inline]
    pub fn to(&self, at: Position) -> Option<(Coins, T)> {
        self.cheapest[self.size.index(at)]
    }
}

/// The commands that take the knight `from` one pose `to` another, and their price.
pub(super) fn directions(board: &Board, from: Pose, to: Pose) -> Option<(Vec<String>, Coins)> {
    // Measured from the goal, every step of a shortest walk lowers the cost that is left.
    let paths = board.is_free(to.at).then(|| Paths::from_cell(board, to.at))?;
    let left = |at| paths.to(at).map_or(Coins::MAX, |(cost, ())| cost);
    let (fare, ()) = paths.to(from.at)?;

    let (mut knight, mut steps) = (from, Vec::new());
    while knight.at != to.at {
        // Straight on where that is as good, which makes for fewer commands.
        let ways = [knight.facing].into_iter().chain(Direction::ALL);
        let mut poses =
            ways.map(|facing| Pose { at: board.size().wrap(knight.at, facing), facing });
        knight = poses.find(|next| left(next.at) < left(knight.at))?;
        steps.push(knight.facing);
    }
    let walks = steps.chunk_by(|a, b| a == b).flat_map(|straight| straight.chunks(Steps::MOST));
    let walks = walks.map(|walk| format!("{}{}", letter_of(walk[0]), walk.len()));
    let turn = (knight.facing != to.facing).then(|| letter_of(to.facing).to_string());
    Some((walks.chain(turn).collect(), fare))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_is_reached_from_the_start_that_makes_it_cheapest() {
        let at = |column| Position::new(0, column);
        let starts = [(1, 0, 'a'), (3, 7, 'b'), (4, 12, 'c')];
        let starts =
            starts.map(|(column, cost, via)| Start { at: at(column), cost: Coins::new(cost), via });
        let paths = Paths::from_any(&Board::new(Size::new(1, 9)), &starts);
        let ways =
            [2, 3, 4, 0].map(|column| paths.to(at(column)).map(|(cost, via)| (cost.get(), via)));
        assert_eq!(ways, [(5, 'a'), (7, 'b'), (12, 'b'), (5, 'a')].map(Some));
    }
}
