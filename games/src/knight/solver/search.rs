//! A beam search over boards, tier by tier as the enemies' hits go down.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Direction, Position};

use super::estimate::{Enemy, Floor, loneliness};
use super::paths::{Paths, Start};
use super::tier::{Node, Tier};
use crate::knight::attack::Attack;
use crate::knight::board::{Board, Field, Hit, MOST_CELLS, Pose};
use crate::knight::coins::Coins;

/// An attack, and the pose that it is made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::knight) struct Blow {
    pub(super) from: Pose,
    pub(super) letter: char,
}

pub struct Found {
    /// The cheapest plan that was found below the cost to beat.
    pub blows: Option<Vec<Blow>>,
    /// Whether the beam was wide enough to hold every board that could have done better.
    pub is_exhaustive: bool,
    /// Whether boards in the beam were left untried to save effort.
    pub is_cut_short: bool,
    pub effort: usize,
}

/// What each piece of work counts toward the effort. They are about in proportion to its time.
const PER_BOARD: usize = 5000;
const PER_BLOW: usize = 25;
const PER_NEW_BOARD: usize = 220;
const PER_ENEMY: usize = 8;

/// A wider beam outgrows the processor's cache, and all its work takes about twice as long.
const WIDEST_IN_CACHE: usize = 20_000;

/// A tier may take this many times its even share of the effort that is left, as the middle ones
/// need the most.
const GREED: usize = 3;

/// The latest blow of a plan, and where in the search's links the one before it is.
type Link = Option<(Blow, u32)>;

struct Search<'a> {
    arsenal: &'a [Attack],
    to_beat: Coins,
    floor: Floor,
    /// Indexed by the hits that are left.
    tiers: Vec<Tier<Link>>,
    links: Vec<Link>,
    effort: usize,
}

pub fn run(
    field: &Field,
    arsenal: &[Attack],
    width: usize,
    to_beat: Coins,
    effort: usize,
) -> Found {
    let toll = if width > WIDEST_IN_CACHE { 2 } else { 1 };
    let hits = enemies(&field.board).iter().map(|enemy| usize::from(enemy.hits)).sum();
    let tiers = (0..=hits).map(|_| Tier::new(width)).collect();
    let mut search = Search {
        arsenal,
        to_beat,
        floor: Floor::new(arsenal),
        tiers,
        links: Vec::new(),
        effort: 0,
    };
    let start = Start { at: field.knight.at, cost: Coins::default(), via: None };
    search.tiers[hits].offer(0, &field.board, start, || Some(Coins::default()));

    let mut found = Found { blows: None, is_exhaustive: true, is_cut_short: false, effort: 0 };
    while let Some(tier) = search.tiers.pop() {
        let (nodes, is_whole) = tier.finish();
        found.is_exhaustive &= is_whole;
        let share =
            (effort / toll).saturating_sub(search.effort) / (search.tiers.len() + GREED) * GREED;
        let limit = search.effort + share;
        for node in nodes {
            if search.tiers.is_empty() {
                let cheapest = node.starts.iter().min_by_key(|start| start.cost);
                found.blows = cheapest.map(|start| search.blows(start.via));
            } else if search.effort <= limit {
                search.expand(node);
            } else {
                (found.is_exhaustive, found.is_cut_short) = (false, true);
                break;
            }
        }
    }
    Found { effort: search.effort * toll, ..found }
}

impl Search<'_> {
    /// Offers the lower tiers every board that one more blow can make of `node`.
    // A browser optimises a function only between its calls, and the search is called just once.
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
        let key = enemies.iter().fold(0, |key, enemy| key ^ hash(enemy.at, enemy.hits));
        let mut survivors = Vec::new();
        self.effort += PER_BOARD;

        for (attack, facing) in self.arsenal.iter().flat_map(|a| Direction::ALL.map(|way| (a, way)))
        {
            // Each cell from which this attack would strike anyone, and how many it would.
            let (mut stands, mut struck) =
                (smallvec::SmallVec::<[Position; 64]>::new(), [0_u8; MOST_CELLS]);
            for (rows, columns) in attack.offsets(facing) {
                for at in enemies.iter().filter_map(|enemy| size.shift(enemy.at, (-rows, -columns)))
                {
                    struck[size.index(at)] += 1;
                    if struck[size.index(at)] == 1 {
                        stands.push(at);
                    }
                }
            }
            self.effort += PER_BLOW * stands.len();
            for at in stands {
                let Some((fare, previous)) = paths.to(at) else { continue };
                let (from, cost) = (Pose { at, facing }, fare + attack.cost());
                let hits_left = self.tiers.len() - usize::from(struck[size.index(at)]);
                let tier = &mut self.tiers[hits_left];
                if cost >= self.to_beat || !tier.admits(cost) {
                    continue;
                }
                let mut after = board.clone();
                let hits = after.strike(from, attack);
                let key = hits.iter().fold(key, |key, hit| {
                    key ^ hash(hit.at, hit.left.hits() + 1) ^ hash(hit.to, hit.left.hits())
                });
                let start = Start {
                    at,
                    cost,
                    via: Some((Blow { from, letter: attack.letter() }, previous)),
                };
                tier.offer(key, &after, start, || {
                    self.effort += PER_NEW_BOARD + PER_ENEMY * enemies.len();
                    survive(&enemies, &hits, &mut survivors);
                    (cost + self.floor.of(&survivors) < self.to_beat)
                        .then(|| loneliness(&survivors))
                });
            }
        }
    }

    /// The plan that ends in `link`.
    fn blows(&self, link: Link) -> Vec<Blow> {
        let chain = std::iter::successors(link, |&(_, previous)| self.links[previous as usize]);
        let mut blows: Vec<_> = chain.map(|(blow, _)| blow).collect();
        blows.reverse();
        blows
    }
}

fn enemies(board: &Board) -> Vec<Enemy> {
    board.enemies().map(|at| Enemy { at, hits: board[at].hits() }).collect()
}

/// Fills `survivors` with the `enemies` as they stand after `hits`.
fn survive(enemies: &[Enemy], hits: &[Hit], survivors: &mut Vec<Enemy>) {
    let unhurt = enemies.iter().filter(|enemy| hits.iter().all(|hit| hit.at != enemy.at));
    let wounded = hits.iter().map(|hit| Enemy { at: hit.to, hits: hit.left.hits() });
    survivors.clear();
    survivors.extend(unhurt.copied().chain(wounded.filter(|enemy| enemy.hits > 0)));
}

/// One enemy's part of a board's hash, and 0 for a dead one. The parts are joined by XOR, so a
/// blow changes only its own. The mixing is that of `SplitMix64`, which is the same everywhere.
#[inline]
fn hash(at: Position, hits: u8) -> u64 {
    if hits == 0 {
        return 0;
    }
    let mut bits = u64::from(at.row()) << 16 | u64::from(at.column()) << 8 | u64::from(hits);
    for (shift, factor) in
        [(32, 0x9e37_79b9_7f4a_7c15), (30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)]
    {
        bits = (bits ^ (bits >> shift)).wrapping_mul(factor);
    }
    bits ^ (bits >> 31)
}
