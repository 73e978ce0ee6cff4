//! What the rest of a board will cost: a floor that is certain, and a guess that is useful.

use foldhash::HashMap;
use tiltyard_patterns::Position;

use crate::knight::attack::Attack;
use crate::knight::board::LARGEST;
use crate::knight::coins::Coins;

#[derive(Debug, Clone, Copy)]
pub(super) struct Enemy {
    pub at: Position,
    pub hits: u8,
}

/// How many enemies have 1, 2 and 3 hits left.
type Census = [u8; 3];

pub(super) struct Floor {
    /// Each attack's price, and the number of cells that it strikes.
    attacks: Vec<(Coins, usize)>,
    known: HashMap<Census, Coins>,
}

impl Floor {
    pub fn new(arsenal: &[Attack]) -> Self {
        let attacks = arsenal.iter().map(|attack| (attack.cost(), attack.cell_count()));
        Self {
            attacks: attacks.collect(),
            known: [([0; 3], Coins::default())].into_iter().collect(),
        }
    }

    /// What `enemies` would cost if they always stood where each blow does the most good.
    pub fn of(&mut self, enemies: &[Enemy]) -> Coins {
        let mut census = Census::default();
        for enemy in enemies {
            census[usize::from(enemy.hits - 1)] += 1;
        }
        self.of_census(census)
    }

    fn of_census(&mut self, census: Census) -> Coins {
        if let Some(&known) = self.known.get(&census) {
            return known;
        }
        let mut least = Coins::MAX;
        for (cost, cells) in self.attacks.clone() {
            least = least.min(cost + self.of_census(wound_strongest(census, cells)));
        }
        self.known.insert(census, least);
        least
    }
}

/// Striking the strongest keeps the most enemies alive to share later blows, so it is never worse.
fn wound_strongest([ones, twos, threes]: Census, cells: usize) -> Census {
    let mut left = u8::try_from(cells).unwrap_or(u8::MAX);
    let [from_threes, from_twos, from_ones] = [threes, twos, ones].map(|count| {
        let struck = count.min(left);
        left -= struck;
        struck
    });
    [ones - from_ones + from_twos, twos - from_twos + from_threes, threes - from_threes]
}

/// How well an enemy is kept company by one that many rows and columns away.
#[rustfmt::skip]
const COMPANY: [(isize, isize, u32); 12] = [
    (0, 1, 8), (0, -1, 8), (1, 0, 8), (-1, 0, 8),
    (0, 2, 2), (0, -2, 2), (2, 0, 2), (-2, 0, 2),
    (1, 1, 2), (1, -1, 2), (-1, 1, 2), (-1, -1, 2),
];

/// A border around the board, so that looking for company needs no check of the edge.
const MARGIN: usize = 2;
const ROWS: usize = LARGEST.rows() as usize + 2 * MARGIN;
const COLUMNS: usize = LARGEST.columns() as usize + 2 * MARGIN;

/// The surcharge on each hit of an enemy who has no company.
const ALONE: u32 = 12;

/// What scattered enemies will cost beyond a tight group with as many hits, in which blows are
/// shared. It only ranks boards, so a poor guess costs money and never makes a false proof.
pub(super) fn loneliness(enemies: &[Enemy]) -> Coins {
    let place = |at: Position| (usize::from(at.row()) + MARGIN, usize::from(at.column()) + MARGIN);
    let mut hits = [[0; COLUMNS]; ROWS];
    for enemy in enemies {
        let (row, column) = place(enemy.at);
        hits[row][column] = enemy.hits;
    }
    let surcharge = |one: &Enemy| {
        let (row, column) = place(one.at);
        let company = COMPANY.iter().map(|&(down, right, weight)| {
            let other = hits[row.wrapping_add_signed(down)][column.wrapping_add_signed(right)];
            weight * u32::from(one.hits.min(other))
        });
        (ALONE * u32::from(one.hits)).saturating_sub(company.sum())
    };
    Coins::new(enemies.iter().map(surcharge).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enemies<const N: usize>(all: [(u16, u16, u8); N]) -> [Enemy; N] {
        all.map(|(row, column, hits)| Enemy { at: Position::new(row, column), hits })
    }

    #[test]
    fn the_floor_shares_each_blow_among_the_strongest() {
        let jab = Attack::new("jab", 'J', Coins::new(50)).strikes(1, 0);
        let sweep = Attack::new("sweep", 'W', Coins::new(60)).strikes(1, 0).strikes(1, 1);
        let mut floor = Floor::new(&[jab, sweep]);
        assert_eq!(floor.of(&enemies([(1, 1, 3)])).get(), 3 * 50);
        assert_eq!(floor.of(&enemies([(1, 1, 1), (1, 2, 1), (9, 9, 2)])).get(), 2 * 60);
        assert_eq!(floor.of(&enemies([(1, 1, 3), (1, 2, 2), (1, 3, 2)])).get(), 3 * 60 + 50);
    }

    #[test]
    fn company_lowers_the_surcharge_for_the_hits_that_can_be_shared() {
        let pair = |row, column| loneliness(&enemies([(1, 1, 3), (row, column, 2)])).get();
        assert_eq!([pair(1, 2), pair(2, 2), pair(9, 9)], [60 - 32, 60 - 8, 60]);
    }
}
