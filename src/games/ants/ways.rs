//! A set of the four directions.

use std::ops::{BitAnd, BitOr};

use crate::{Dice, Direction, Position, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Ways(u8);

impl Ways {
    /// In the order of [`Direction::ALL`].
    #[inline]
    fn of([up, down, left, right]: [bool; 4]) -> Self {
        Self(u8::from(up) | u8::from(down) << 1 | u8::from(left) << 2 | u8::from(right) << 3)
    }

    /// The ways from `at` to a cell whose [index](Size::index) passes `test`. All four are tested,
    /// since a processor could not predict at which one to stop.
    #[inline]
    pub fn beside(at: Position, size: Size, test: impl Fn(usize) -> bool) -> Self {
        let (index, row) = (size.index(at), usize::from(size.columns()));
        Self::of([
            at.row() > 0 && test(index - row),
            at.row() + 1 < size.rows() && test(index + row),
            at.column() > 0 && test(index - 1),
            at.column() + 1 < size.columns() && test(index + 1),
        ])
    }

    /// The ways that lead from `at` further away from `home`.
    #[inline]
    pub fn away(at: Position, home: Position) -> Self {
        let (rows, columns) = (at.row().cmp(&home.row()), at.column().cmp(&home.column()));
        Self::of([rows.is_le(), rows.is_ge(), columns.is_le(), columns.is_ge()])
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These, or the `others` if there are none.
    #[inline]
    pub fn or_else(self, others: impl FnOnce() -> Self) -> Self {
        if self.is_empty() { others() } else { self }
    }

    /// One of them, at random.
    #[inline]
    pub fn any(self, dice: &mut Dice) -> Option<Direction> {
        let drawn = dice.below(self.0.count_ones());
        // Drops the lowest bit that often, with no loop to mispredict.
        let drop_one = |rest: u8, turn| rest & rest.wrapping_sub(u8::from(turn < drawn));
        let rest = [0, 1, 2].into_iter().fold(self.0, drop_one);
        Direction::ALL.get(rest.trailing_zeros() as usize).copied()
    }
}

impl BitOr for Ways {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Ways {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Seed;

    #[test]
    fn any_of_them_and_no_other_may_be_drawn() {
        let (mut dice, ways) = (Dice::new(Seed::new(1)), Ways::of([true, false, true, true]));
        let drawn: HashSet<_> = (0..40).map(|_| ways.any(&mut dice).unwrap()).collect();
        assert_eq!(drawn, [Direction::Up, Direction::Left, Direction::Right].into());
        assert_eq!(Ways::of([false; 4]).any(&mut dice), None);
    }
}
