//! A beam search for the cheapest sequence of attacks.
//!
//! Boards are grouped by the total health of their enemies, and each group is a [`Beam`] that keeps
//! only its most promising boards. Every attack lowers the total, so the search expands the beams
//! in order, from the highest total down to 0.

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};
use tiltyard_patterns::{Direction, Position};

use super::PlannedAttack;
use super::estimate::{Enemy, LowerBound, scatter_penalty};
use super::paths::{Paths, Start};
use crate::knight::board::attack::Attack;
use crate::knight::board::coins::Coins;
use crate::knight::board::{Board, Field, Hit, MAX_CELLS, Pose};

pub struct Outcome {
    /// The cheapest plan that was found below the cost to beat.
    pub plan: Option<Vec<PlannedAttack>>,
    /// Whether every board that could lead to a cheaper plan was expanded.
    pub is_exhaustive: bool,
    /// Whether boards in a beam were skipped to save effort.
    pub ran_out_of_effort: bool,
    pub effort: usize,
}

// The effort that each piece of work counts for, roughly in proportion to its time.
const EFFORT_PER_BOARD: usize = 5000;
const EFFORT_PER_ATTACK: usize = 25;
const EFFORT_PER_NEW_BOARD: usize = 220;
const EFFORT_PER_ENEMY: usize = 8;

/// A wider beam does not fit in the processor's cache, so all its work takes about twice as long.
const MAX_WIDTH_IN_CACHE: usize = 20_000;

/// A beam may use about this many times an equal share of the remaining effort, because the middle
/// beams need the most.
const SHARES_PER_BEAM: usize = 3;

/// The last attack of a plan, and the index in [`Search::links`] of the link before it.
type Link = Option<(PlannedAttack, u32)>;

struct Search<'a> {
    attacks: &'a [Attack],
    cost_to_beat: Coins,
    lower_bound: LowerBound,
    /// The beams that are not expanded yet, indexed by total health.
    beams: Vec<Beam<Link>>,
    links: Vec<Link>,
    effort: usize,
}

/// Searches for a plan that costs less than `cost_to_beat`, keeping `width` boards in each beam.
pub fn run(
    field: &Field,
    attacks: &[Attack],
    width: usize,
    cost_to_beat: Coins,
    max_effort: usize,
) -> Outcome {
    let slowdown = if width > MAX_WIDTH_IN_CACHE { 2 } else { 1 };
    let health = enemies(&field.board).iter().map(|enemy| usize::from(enemy.health)).sum();
    let mut search = Search {
        attacks,
        cost_to_beat,
        lower_bound: LowerBound::new(attacks),
        beams: (0..=health).map(|_| Beam::new(width)).collect(),
        links: Vec::new(),
        effort: 0,
    };
    let start = Start { at: field.knight.at, cost: Coins::default(), via: None };
    search.beams[health].insert(0, &field.board, start, || Some(Coins::default()));

    let mut outcome =
        Outcome { plan: None, is_exhaustive: true, ran_out_of_effort: false, effort: 0 };
    while let Some(beam) = search.beams.pop() {
        let (nodes, is_complete) = beam.finish();
        outcome.is_exhaustive &= is_complete;
        let effort_left = (max_effort / slowdown).saturating_sub(search.effort);
        let share = effort_left / (search.beams.len() + SHARES_PER_BEAM);
        let limit = search.effort + share * SHARES_PER_BEAM;
        for node in nodes {
            if search.beams.is_empty() {
                // This was the beam for 0 health, so the board is cleared.
                let cheapest = node.starts.iter().min_by_key(|start| start.cost);
                outcome.plan = cheapest.map(|start| search.plan_ending_in(start.via));
            } else if search.effort <= limit {
                search.expand(node);
            } else {
                (outcome.is_exhaustive, outcome.ran_out_of_effort) = (false, true);
                break;
            }
        }
    }
    Outcome { effort: search.effort * slowdown, ..outcome }
}

impl Search<'_> {
    /// Inserts every board that is one attack away from `node` into the remaining beams.
    // A browser optimizes a function only between calls, and `run` is called just once.
    #[inline(never)]
    fn expand(&mut self, mut node: Node<Link>) {
        node.starts.sort_by_key(|start| start.cost);
        let mut starts = Vec::with_capacity(node.starts.len());
        for Start { at, cost, via } in node.starts {
            starts.push(Start { at, cost, via: self.links.len().try_into().unwrap_or(u32::MAX) });
            self.links.push(via);
        }
        let (board, size) = (&node.board, node.board.size());
        let (paths, enemies) = (Paths::from_any(board, &starts), enemies(board));
        let key = enemies.iter().fold(0, |key, enemy| key ^ hash(enemy.at, enemy.health));
        let mut survivors = Vec::new();
        self.effort += EFFORT_PER_BOARD;

        let choices = self.attacks.iter().flat_map(|attack| Direction::ALL.map(|to| (attack, to)));
        for (attack, facing) in choices {
            // Find each cell from which this attack would hit an enemy, and count the enemies.
            let mut origins = SmallVec::<[Position; 64]>::new();
            let mut hit_counts = [0_u8; MAX_CELLS];
            for (rows, columns) in attack.offsets(facing) {
                for enemy in &enemies {
                    let Some(at) = size.shift(enemy.at, (-rows, -columns)) else { continue };
                    hit_counts[size.index(at)] += 1;
                    if hit_counts[size.index(at)] == 1 {
                        origins.push(at);
                    }
                }
            }
            self.effort += EFFORT_PER_ATTACK * origins.len();
            for at in origins {
                let Some((cost_so_far, previous)) = paths.to(at) else { continue };
                let (from, cost) = (Pose { at, facing }, cost_so_far + attack.cost());
                let health_left = self.beams.len() - usize::from(hit_counts[size.index(at)]);
                let beam = &mut self.beams[health_left];
                if cost >= self.cost_to_beat || !beam.accepts(cost) {
                    continue;
                }
                let mut after = board.clone();
                let hits = after.strike(from, attack);
                let key = hits.iter().fold(key, |key, hit| {
                    let health = hit.remaining.health();
                    key ^ hash(hit.at, health + 1) ^ hash(hit.to, health)
                });
                let via = Some((PlannedAttack { from, letter: attack.letter() }, previous));
                beam.insert(key, &after, Start { at, cost, via }, || {
                    self.effort += EFFORT_PER_NEW_BOARD + EFFORT_PER_ENEMY * enemies.len();
                    collect_survivors(&enemies, &hits, &mut survivors);
                    let can_win = cost + self.lower_bound.cost(&survivors) < self.cost_to_beat;
                    can_win.then(|| scatter_penalty(&survivors))
                });
            }
        }
    }

    fn plan_ending_in(&self, mut link: Link) -> Vec<PlannedAttack> {
        let mut plan = Vec::new();
        while let Some((attack, previous)) = link {
            plan.push(attack);
            link = self.links[previous as usize];
        }
        plan.reverse();
        plan
    }
}

fn enemies(board: &Board) -> Vec<Enemy> {
    board.enemies().map(|at| Enemy { at, health: board[at].health() }).collect()
}

/// Replaces the contents of `survivors` with the `enemies` as they are after `hits`.
fn collect_survivors(enemies: &[Enemy], hits: &[Hit], survivors: &mut Vec<Enemy>) {
    let unhurt = enemies.iter().filter(|enemy| hits.iter().all(|hit| hit.at != enemy.at));
    let wounded = hits.iter().map(|hit| Enemy { at: hit.to, health: hit.remaining.health() });
    survivors.clear();
    survivors.extend(unhurt.copied().chain(wounded.filter(|enemy| enemy.health > 0)));
}

/// Returns one enemy's part of a board's hash, or 0 for a dead enemy.
///
/// The parts are combined with XOR (Zobrist hashing), so an attack updates only the enemies that it
/// hits. The bits are mixed as in `SplitMix64`, which gives the same result on every platform.
fn hash(at: Position, health: u8) -> u64 {
    if health == 0 {
        return 0;
    }
    let mut bits = u64::from(at.row()) << 16 | u64::from(at.column()) << 8 | u64::from(health);
    for (shift, factor) in
        [(32, 0x9e37_79b9_7f4a_7c15), (30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)]
    {
        bits = (bits ^ (bits >> shift)).wrapping_mul(factor);
    }
    bits ^ (bits >> 31)
}

/// One board, with every cell where the knight may be on it. Storing these together keeps the beam
/// from filling up with copies of one board.
struct Node<T> {
    board: Board,
    starts: SmallVec<[Start<T>; 2]>,
    /// The hash of the board.
    key: u64,
    /// The lowest cost in `starts`.
    cheapest: Coins,
    /// A heuristic for comparing the remaining cost with that of other boards in the beam.
    estimate: Coins,
}

impl<T> Node<T> {
    /// A lower rank is more promising.
    fn rank(&self) -> Coins {
        self.cheapest + self.estimate
    }
}

/// The `width` most promising boards among those that have the same total health.
struct Beam<T> {
    width: usize,
    nodes: Vec<Node<T>>,
    index_by_key: HashMap<u64, usize>,
    /// Once the beam has overflowed, it rejects boards with this rank or a higher one.
    cutoff: Option<Coins>,
}

impl<T> Beam<T> {
    fn new(width: usize) -> Self {
        Self { width, nodes: Vec::new(), index_by_key: HashMap::default(), cutoff: None }
    }

    fn accepts(&self, rank: Coins) -> bool {
        self.cutoff.is_none_or(|cutoff| rank < cutoff)
    }

    /// Adds a way to reach `board`, whose hash is `key`.
    ///
    /// `estimate` is called only for a new board. It returns `None` to discard the board.
    fn insert(
        &mut self,
        key: u64,
        board: &Board,
        start: Start<T>,
        estimate: impl FnOnce() -> Option<Coins>,
    ) {
        if let Some(&index) = self.index_by_key.get(&key) {
            let node = &mut self.nodes[index];
            node.cheapest = node.cheapest.min(start.cost);
            match node.starts.iter_mut().find(|known| known.at == start.at) {
                Some(known) if start.cost < known.cost => *known = start,
                Some(_) => {}
                None => node.starts.push(start),
            }
        } else if let Some(estimate) = estimate()
            && self.accepts(start.cost + estimate)
        {
            self.index_by_key.insert(key, self.nodes.len());
            let (board, cheapest) = (board.clone(), start.cost);
            self.nodes.push(Node { board, starts: smallvec![start], key, cheapest, estimate });
            if self.nodes.len() > self.width + self.width / 2 {
                self.trim();
            }
        }
    }

    /// Returns the boards, best first, and `true` if none was dropped for lack of room.
    fn finish(mut self) -> (Vec<Node<T>>, bool) {
        self.trim();
        (self.nodes, self.cutoff.is_none())
    }

    fn trim(&mut self) {
        // The keys are unique, so the order does not depend on the sorting algorithm.
        self.nodes.sort_by_cached_key(|node| (node.rank(), node.key));
        self.cutoff = self.nodes.get(self.width).map(Node::rank).or(self.cutoff);
        self.nodes.truncate(self.width);
        self.index_by_key.clear();
        self.index_by_key.extend(self.nodes.iter().enumerate().map(|(i, node)| (node.key, i)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tiltyard_patterns::Size;

    fn insert(beam: &mut Beam<()>, key: u64, cost: u32, estimate: u32) {
        let start = Start { at: Position::new(1, 1), cost: Coins::new(cost), via: () };
        beam.insert(key, &Board::new(Size::new(3, 5)), start, || Some(Coins::new(estimate)));
    }

    #[test]
    fn a_full_beam_keeps_the_boards_with_the_lowest_rank_and_rejects_the_rest() {
        let mut beam = Beam::new(2);
        for (key, cost, estimate) in [(1, 10, 90), (2, 60, 0), (3, 30, 10)] {
            insert(&mut beam, key, cost, estimate);
        }
        assert!(beam.accepts(Coins::MAX));
        insert(&mut beam, 4, 70, 10);
        assert_eq!([79, 80, 81].map(|rank| beam.accepts(Coins::new(rank))), [true, false, false]);
        let (nodes, is_complete) = beam.finish();
        assert!(nodes.iter().map(|node| node.key).eq([3, 2]) && !is_complete);
    }

    #[test]
    fn a_cheaper_way_to_a_known_board_replaces_the_old_one() {
        let mut beam = Beam::new(1);
        for cost in [20, 10, 30] {
            insert(&mut beam, 1, cost, 0);
        }
        let (nodes, is_complete) = beam.finish();
        assert!(nodes[0].starts.iter().map(|start| start.cost.get()).eq([10]) && is_complete);
    }
}
