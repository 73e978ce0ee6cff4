//! A set of the four directions.

use std::ops::{BitAnd, BitOr};

use tiltyard_patterns::{Dice, Direction, Position, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Ways(u8);

/// One, two, three or four ways all divide this many rolls evenly.
const ROLLS: u8 = 12;

/// For each set, the way that each roll draws. Counting them out at each step is slower.
static DRAWS: [[Option<Direction>; ROLLS as usize]; 16] = {
    let (mut draws, mut set) = ([[None; ROLLS as usize]; 16], 1);
    while set < 16 {
        let (mut roll, mut way) = (0, 0);
        while roll < ROLLS as usize {
            if set >> way & 1 == 1 {
                draws[set][roll] = Some(Direction::ALL[way]);
                roll += 1;
            }
            way = (way + 1) % 4;
        }
        set += 1;
    }
    draws
};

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
        DRAWS[usize::from(self.0 & 0b1111)][dice.below(ROLLS.into()) as usize]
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
    use tiltyard_patterns::Seed;

    #[test]
    fn any_of_them_and_no_other_may_be_drawn() {
        let (mut dice, ways) = (Dice::new(Seed::new(1)), Ways::of([true, false, true, true]));
        let drawn: HashSet<_> = (0..40).map(|_| ways.any(&mut dice).unwrap()).collect();
        assert_eq!(drawn, [Direction::Up, Direction::Left, Direction::Right].into());
        assert_eq!(Ways::of([false; 4]).any(&mut dice), None);
    }
}
