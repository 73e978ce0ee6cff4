//! Finds the shortest walks on a board whose edges wrap around.

use std::collections::VecDeque;

use tiltyard_patterns::{Direction, Position, Size};

use crate::knight::board::coins::Coins;
use crate::knight::board::{Board, MAX_CELLS, MAX_STEPS, Pose, direction_letter};

/// A cell where a walk may start, and the cost of getting there.
#[derive(Debug, Clone, Copy)]
pub struct Start<T> {
    pub at: Position,
    pub cost: Coins,
    /// The caller's record of how the knight got there.
    pub via: T,
}

/// For each cell, the cheapest walk to it from any of several starts.
pub struct Paths<T> {
    size: Size,
    cheapest: [Option<(Coins, T)>; MAX_CELLS],
}

impl Paths<()> {
    pub fn from_cell(board: &Board, at: Position) -> Self {
        Self::from_any(board, &[Start { at, cost: Coins::default(), via: () }])
    }
}

impl<T: Copy> Paths<T> {
    /// Runs a breadth-first search from several starts. Each is added when the search reaches its
    /// cost, so `starts` must be sorted by cost.
    pub fn from_any(board: &Board, starts: &[Start<T>]) -> Self {
        let size = board.size();
        let mut cheapest = [None; MAX_CELLS];
        let mut starts = starts.iter().copied().peekable();
        let mut queue = VecDeque::<Start<T>>::with_capacity(MAX_CELLS);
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
            for at in Direction::ALL.map(|direction| size.wrap(here.at, direction)) {
                if board.is_free(at) && reach(at, cost) {
                    queue.push_back(Start { at, cost, via: here.via });
                }
            }
        }
    }

    /// Returns the total cost of reaching `at`, and the `via` of the start that was used.
    pub fn to(&self, at: Position) -> Option<(Coins, T)> {
        self.cheapest[self.size.index(at)]
    }
}

/// Returns the cheapest commands that move the knight from one pose to another, and their cost.
pub fn route(board: &Board, from: Pose, to: Pose) -> Option<(Vec<String>, Coins)> {
    // Search from the goal. Every step of a shortest walk then leads to a cell with a lower cost.
    let paths = board.is_free(to.at).then(|| Paths::from_cell(board, to.at))?;
    let cost_to_goal = |at| paths.to(at).map_or(Coins::MAX, |(cost, ())| cost);
    let (total_cost, ()) = paths.to(from.at)?;

    let (mut knight, mut steps) = (from, Vec::new());
    while knight.at != to.at {
        // Prefer to keep the same direction, which needs fewer commands.
        let facings = [knight.facing].into_iter().chain(Direction::ALL);
        let mut poses =
            facings.map(|facing| Pose { at: board.size().wrap(knight.at, facing), facing });
        knight = poses.find(|next| cost_to_goal(next.at) < cost_to_goal(knight.at))?;
        steps.push(knight.facing);
    }
    let walks =
        steps.chunk_by(|a, b| a == b).flat_map(|straight| straight.chunks(MAX_STEPS.into()));
    let walks = walks.map(|walk| format!("{}{}", direction_letter(walk[0]), walk.len()));
    let turn = (knight.facing != to.facing).then(|| direction_letter(to.facing).to_string());
    Some((walks.chain(turn).collect(), total_cost))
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
        let found =
            [2, 3, 4, 0].map(|column| paths.to(at(column)).map(|(cost, via)| (cost.get(), via)));
        assert_eq!(found, [(5, 'a'), (7, 'b'), (12, 'b'), (5, 'a')].map(Some));
    }
}
