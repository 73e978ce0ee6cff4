//! Distances and directions on a grid where ants step up, down, left and right.

use std::hint::select_unpredictable;

use derive_more::{BitAnd, BitOr};
use tiltyard_patterns::{Dice, Direction, Position, Size};

/// Returns the number of steps between two cells (the Manhattan distance).
pub fn steps(from: Position, to: Position) -> u16 {
    from.row().abs_diff(to.row()).saturating_add(from.column().abs_diff(to.column()))
}

/// Returns a random direction, which may lead off the grid.
pub(crate) fn random_direction(dice: &mut Dice) -> Direction {
    Direction::ALL[dice.below(4) as usize]
}

/// Returns the direction from `from` to `to`, along the axis with the greater distance.
pub(crate) fn main_direction(from: Position, to: Position) -> Option<Direction> {
    if from == to {
        None
    } else if is_mostly_vertical(from, to) {
        Some(if to.row() < from.row() { Direction::Up } else { Direction::Down })
    } else {
        Some(if to.column() < from.column() { Direction::Left } else { Direction::Right })
    }
}

/// Returns the cells next to `from` that are nearer to `to`, with the one in the [`main_direction`]
/// first. If there is only one, it is returned twice.
pub(crate) fn nearer(from: Position, to: Position) -> [Position; 2] {
    let step = |from: u16, to: u16| from + u16::from(to > from) - u16::from(to < from);
    let vertical = Position::new(step(from.row(), to.row()), from.column());
    let horizontal = Position::new(from.row(), step(from.column(), to.column()));
    // Avoid branches, which the processor cannot predict when an ant walks diagonally.
    let first = select_unpredictable(is_mostly_vertical(from, to), vertical, horizontal);
    let second = select_unpredictable(is_mostly_vertical(from, to), horizontal, vertical);
    [first, select_unpredictable(second == from, first, second)]
}

fn is_mostly_vertical(from: Position, to: Position) -> bool {
    from.row().abs_diff(to.row()) > from.column().abs_diff(to.column())
}

/// Returns the cells that are exactly `radius` steps from `centre`, row by row.
pub(crate) fn ring(size: Size, centre: Position, radius: i16) -> impl Iterator<Item = Position> {
    let offsets = (-radius..=radius).flat_map(move |rows| {
        let columns = radius - rows.abs();
        [(rows, -columns), (rows, columns)].into_iter().take(if columns == 0 { 1 } else { 2 })
    });
    offsets.filter_map(move |offset| size.shift(centre, offset))
}

/// Returns the cells within `radius` steps of `centre`, nearest first.
pub(crate) fn within(size: Size, centre: Position, radius: i16) -> impl Iterator<Item = Position> {
    (0..=radius).flat_map(move |radius| ring(size, centre, radius))
}

/// Returns the cell with this [index](Size::index).
pub(crate) fn position(size: Size, index: usize) -> Position {
    let columns = usize::from(size.columns());
    let [row, column] =
        [index / columns, index % columns].map(|n| n.try_into().unwrap_or(u16::MAX));
    Position::new(row, column)
}

/// A set of directions, stored as one bit for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, BitOr, BitAnd)]
pub(crate) struct DirectionSet(u8);

/// The number of sides of the die. It is divisible by 1, 2, 3 and 4, so every draw is fair.
const ROLLS: u8 = 12;

/// For each set, the direction that each roll selects. This is faster than counting bits.
static DRAWS: [[Option<Direction>; ROLLS as usize]; 16] = {
    let (mut draws, mut set) = ([[None; ROLLS as usize]; 16], 1);
    while set < 16 {
        let (mut roll, mut direction) = (0, 0);
        while roll < ROLLS as usize {
            if set >> direction & 1 == 1 {
                draws[set][roll] = Some(Direction::ALL[direction]);
                roll += 1;
            }
            direction = (direction + 1) % 4;
        }
        set += 1;
    }
    draws
};

impl DirectionSet {
    /// Creates a set from flags in the order of [`Direction::ALL`].
    fn from_flags([up, down, left, right]: [bool; 4]) -> Self {
        Self(u8::from(up) | u8::from(down) << 1 | u8::from(left) << 2 | u8::from(right) << 3)
    }

    /// Returns the directions from `at` to the cells whose [index](Size::index) passes `test`. It
    /// always tests all four, because the processor could not predict an early exit.
    #[inline]
    pub fn beside(at: Position, size: Size, test: impl Fn(usize) -> bool) -> Self {
        let (index, row) = (size.index(at), usize::from(size.columns()));
        Self::from_flags([
            at.row() > 0 && test(index - row),
            at.row() + 1 < size.rows() && test(index + row),
            at.column() > 0 && test(index - 1),
            at.column() + 1 < size.columns() && test(index + 1),
        ])
    }

    /// Returns the directions that lead from `at` further away from `home`.
    pub fn away(at: Position, home: Position) -> Self {
        let (rows, columns) = (at.row().cmp(&home.row()), at.column().cmp(&home.column()));
        Self::from_flags([rows.is_le(), rows.is_ge(), columns.is_le(), columns.is_ge()])
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn or_else(self, others: impl FnOnce() -> Self) -> Self {
        if self.is_empty() { others() } else { self }
    }

    /// Returns a random direction from the set. It rolls the dice even if the set is empty.
    #[inline]
    pub fn random(self, dice: &mut Dice) -> Option<Direction> {
        DRAWS[usize::from(self.0 & 0b1111)][dice.below(ROLLS.into()) as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use tiltyard_patterns::Seed;

    use super::*;

    #[test]
    fn two_steps_reach_thirteen_cells_or_fewer_at_an_edge() {
        let size = Size::new(9, 9);
        let reach = |row, column| within(size, Position::new(row, column), 2).count();
        assert_eq!([reach(4, 4), reach(0, 4), reach(8, 8)], [13, 9, 6]);
        assert!(size.positions().all(|at| position(size, size.index(at)) == at));
    }

    #[test]
    fn random_returns_every_direction_in_the_set_and_no_other() {
        let (mut dice, directions) =
            (Dice::new(Seed::new(1)), DirectionSet::from_flags([true, false, true, true]));
        let drawn: HashSet<_> = (0..40).map(|_| directions.random(&mut dice).unwrap()).collect();
        assert_eq!(drawn, [Direction::Up, Direction::Left, Direction::Right].into());
        assert_eq!(DirectionSet::from_flags([false; 4]).random(&mut dice), None);
    }
}
