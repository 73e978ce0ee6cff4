//! Estimates the cost of clearing a board: a lower bound to prune boards, and a heuristic to rank
//! them.

use foldhash::HashMap;
use tiltyard_patterns::Position;

use crate::knight::board::MAX_SIZE;
use crate::knight::board::attack::Attack;
use crate::knight::board::coins::Coins;

#[derive(Debug, Clone, Copy)]
pub struct Enemy {
    pub at: Position,
    pub health: u8,
}

/// The numbers of enemies with 1, 2 and 3 health.
type HealthCounts = [u8; 3];

pub struct LowerBound {
    /// Each attack's cost, and the number of cells that it strikes.
    attacks: Vec<(Coins, usize)>,
    cache: HashMap<HealthCounts, Coins>,
}

impl LowerBound {
    pub fn new(attacks: &[Attack]) -> Self {
        let attacks = attacks.iter().map(|attack| (attack.cost(), attack.cell_count()));
        let no_enemies = ([0; 3], Coins::default());
        Self { attacks: attacks.collect(), cache: [no_enemies].into_iter().collect() }
    }

    /// Returns the cost of killing `enemies` if they were in the ideal cells for every attack.
    pub fn cost(&mut self, enemies: &[Enemy]) -> Coins {
        let mut counts = HealthCounts::default();
        for enemy in enemies {
            counts[usize::from(enemy.health - 1)] += 1;
        }
        self.cost_of_counts(counts)
    }

    fn cost_of_counts(&mut self, counts: HealthCounts) -> Coins {
        if let Some(&cost) = self.cache.get(&counts) {
            return cost;
        }
        let mut cheapest = Coins::MAX;
        for (cost, cells) in self.attacks.clone() {
            cheapest = cheapest.min(cost + self.cost_of_counts(wound_strongest(counts, cells)));
        }
        self.cache.insert(counts, cheapest);
        cheapest
    }
}

/// Hits up to `cells` enemies, strongest first. This is never worse than another choice, because it
/// keeps the most enemies alive to share later attacks.
fn wound_strongest([ones, twos, threes]: HealthCounts, cells: usize) -> HealthCounts {
    let mut cells_left = u8::try_from(cells).unwrap_or(u8::MAX);
    let [from_threes, from_twos, from_ones] = [threes, twos, ones].map(|count| {
        let struck = count.min(cells_left);
        cells_left -= struck;
        struck
    });
    [ones - from_ones + from_twos, twos - from_twos + from_threes, threes - from_threes]
}

/// `(rows, columns, discount)`: how much another enemy at that offset reduces the penalty.
#[rustfmt::skip]
const NEIGHBOUR_DISCOUNTS: [(isize, isize, u32); 12] = [
    (0, 1, 8), (0, -1, 8), (1, 0, 8), (-1, 0, 8),
    (0, 2, 2), (0, -2, 2), (2, 0, 2), (-2, 0, 2),
    (1, 1, 2), (1, -1, 2), (-1, 1, 2), (-1, -1, 2),
];

/// A border around the board, so that looking at neighbours needs no check for the edges.
const MARGIN: usize = 2;
const ROWS: usize = MAX_SIZE.rows() as usize + 2 * MARGIN;
const COLUMNS: usize = MAX_SIZE.columns() as usize + 2 * MARGIN;

/// The penalty for each point of health of an enemy who has no neighbours.
const PENALTY_PER_HEALTH: u32 = 12;

/// Estimates how much more `enemies` cost than a compact group, where one attack hits several.
///
/// This only ranks boards. A bad estimate can make a plan more expensive, but not a proof wrong.
pub fn scatter_penalty(enemies: &[Enemy]) -> Coins {
    let grid_index =
        |at: Position| (usize::from(at.row()) + MARGIN, usize::from(at.column()) + MARGIN);
    let mut grid = [[0; COLUMNS]; ROWS];
    for enemy in enemies {
        let (row, column) = grid_index(enemy.at);
        grid[row][column] = enemy.health;
    }
    let penalty = |enemy: &Enemy| {
        let (row, column) = grid_index(enemy.at);
        let discounts = NEIGHBOUR_DISCOUNTS.iter().map(|&(down, right, discount)| {
            let other = grid[row.wrapping_add_signed(down)][column.wrapping_add_signed(right)];
            discount * u32::from(enemy.health.min(other))
        });
        (PENALTY_PER_HEALTH * u32::from(enemy.health)).saturating_sub(discounts.sum())
    };
    Coins::new(enemies.iter().map(penalty).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enemies<const N: usize>(all: [(u16, u16, u8); N]) -> [Enemy; N] {
        all.map(|(row, column, health)| Enemy { at: Position::new(row, column), health })
    }

    #[test]
    fn the_lower_bound_aims_each_attack_at_the_strongest_enemies() {
        let jab = Attack::new("jab", 'J', Coins::new(50)).strikes(1, 0);
        let sweep = Attack::new("sweep", 'W', Coins::new(60)).strikes(1, 0).strikes(1, 1);
        let mut lower_bound = LowerBound::new(&[jab, sweep]);
        assert_eq!(lower_bound.cost(&enemies([(1, 1, 3)])).get(), 3 * 50);
        assert_eq!(lower_bound.cost(&enemies([(1, 1, 1), (1, 2, 1), (9, 9, 2)])).get(), 2 * 60);
        assert_eq!(
            lower_bound.cost(&enemies([(1, 1, 3), (1, 2, 2), (1, 3, 2)])).get(),
            3 * 60 + 50
        );
    }

    #[test]
    fn a_neighbour_lowers_the_penalty_for_the_hits_that_can_be_shared() {
        let pair = |row, column| scatter_penalty(&enemies([(1, 1, 3), (row, column, 2)])).get();
        assert_eq!([pair(1, 2), pair(2, 2), pair(9, 9)], [60 - 32, 60 - 8, 60]);
    }
}
