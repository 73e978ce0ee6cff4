//! One tier of the search: the most promising boards that have the same number of hits left.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::paths::Start;
use crate::knight::board::Board;
use crate::knight::coins::Coins;

/// One board, with each place where the knight may stand on it. Keeping those together stops the
/// beam from filling up with copies of one board.
pub(super) struct Node<T> {
    pub board: Board,
    pub starts: SmallVec<[Start<T>; 2]>,
    key: u64,
    cheapest: Coins,
    outlook: Coins,
}

impl<T> Node<T> {
    fn rank(&self) -> Coins {
        self.cheapest + self.outlook
    }
}

pub(super) struct Tier<T> {
    width: usize,
    nodes: Vec<Node<T>>,
    places: HashMap<u64, usize>,
    /// The rank from which boards are turned away, once the tier has overflowed.
    cutoff: Option<Coins>,
}

impl<T> Tier<T> {
    pub fn new(width: usize) -> Self {
        Self { width, nodes: Vec::new(), places: HashMap::default(), cutoff: None }
    }

    /// Whether a board of this rank could still get in.
    #[inline]
    pub fn admits(&self, rank: Coins) -> bool {
        self.cutoff.is_none_or(|cutoff| rank < cutoff)
    }

    /// Adds a way to `board`, whose hash is `key`. `outlook` is asked only about a new board: it
    /// guesses what is still to pay, or gives `None` if the board is not worth keeping.
    #[inline]
    pub fn offer(
        &mut self,
        key: u64,
        board: &Board,
        start: Start<T>,
        outlook: impl FnOnce() -> Option<Coins>,
    ) {
        if let Some(&place) = self.places.get(&key) {
            let node = &mut self.nodes[place];
            node.cheapest = node.cheapest.min(start.cost);
            match node.starts.iter_mut().find(|known| known.at == start.at) {
                Some(known) if start.cost < known.cost => *known = start,
                Some(_) => {}
                None => node.starts.push(start),
            }
        } else if let Some(outlook) = outlook().filter(|&outlook| self.admits(start.cost + outlook))
        {
            self.places.insert(key, self.nodes.len());
            let (board, cheapest) = (board.clone(), start.cost);
            self.nodes.push(Node {
                board,
                starts: smallvec::smallvec![start],
                key,
                cheapest,
                outlook,
            });
            if self.nodes.len() > self.width + self.width / 2 {
                self.trim();
            }
        }
    }

    /// The boards that stay, the best first, and whether none was turned away.
    pub fn finish(mut self) -> (Vec<Node<T>>, bool) {
        self.trim();
        (self.nodes, self.cutoff.is_none())
    }

    fn trim(&mut self) {
        // Keys differ, so the order is total and does not depend on how the sort works.
        self.nodes.sort_by_cached_key(|node| (node.rank(), node.key));
        self.cutoff = self.nodes.get(self.width).map(Node::rank).or(self.cutoff);
        self.nodes.truncate(self.width);
        self.places.clear();
        self.places.extend(self.nodes.iter().enumerate().map(|(place, node)| (node.key, place)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tiltyard_patterns::{Position, Size};

    fn offer(tier: &mut Tier<()>, key: u64, cost: u32, outlook: u32) {
        let start = Start { at: Position::new(1, 1), cost: Coins::new(cost), via: () };
        tier.offer(key, &Board::new(Size::new(3, 5)), start, || Some(Coins::new(outlook)));
    }

    #[test]
    fn a_full_tier_keeps_the_best_by_cost_and_outlook_and_turns_the_rest_away() {
        let mut tier = Tier::new(2);
        for (key, cost, outlook) in [(1, 10, 90), (2, 60, 0), (3, 30, 10)] {
            offer(&mut tier, key, cost, outlook);
        }
        assert!(tier.admits(Coins::MAX));
        offer(&mut tier, 4, 70, 10);
        assert_eq!([79, 80, 81].map(|rank| tier.admits(Coins::new(rank))), [true, false, false]);
        let (nodes, is_whole) = tier.finish();
        assert!(nodes.iter().map(|node| node.key).eq([3, 2]) && !is_whole);
    }

    #[test]
    fn a_cheaper_way_to_a_known_board_replaces_the_old_one() {
        let mut tier = Tier::new(1);
        for cost in [20, 10, 30] {
            offer(&mut tier, 1, cost, 0);
        }
        let (nodes, is_whole) = tier.finish();
        assert!(nodes[0].starts.iter().map(|start| start.cost.get()).eq([10]) && is_whole);
    }
}
