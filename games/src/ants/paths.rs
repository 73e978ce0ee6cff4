//! Distances and ways on a grid where ants step up, down, left and right.

use std::hint::select_unpredictable;

use tiltyard_patterns::{Dice, Direction, Position, Size};

/// The steps from one cell to another.
#[inline]
pub(super) fn steps(from: Position, to: Position) -> u16 {
    from.row().abs_diff(to.row()).saturating_add(from.column().abs_diff(to.column()))
}

/// One of the four ways, at random, whether or not it leads off the grid.
#[inline]
pub(super) fn any_way(dice: &mut Dice) -> Direction {
    Direction::ALL[dice.below(4) as usize]
}

/// The way from one cell toward another in which there is further to go.
pub(super) fn direction(from: Position, to: Position) -> Option<Direction> {
    let way = |from: u16, to: u16, less, more| {
        (from != to).then_some(if to < from { less } else { more })
    };
    if is_steep(from, to) {
        way(from.row(), to.row(), Direction::Up, Direction::Down)
    } else {
        way(from.column(), to.column(), Direction::Left, Direction::Right)
    }
}

/// The cells beside `from` that are nearer to `to`, the one in its [`direction`] first. If there is
/// only one, it is given twice.
#[inline]
pub(super) fn nearer(from: Position, to: Position) -> [Position; 2] {
    let step = |from: u16, to: u16| from + u16::from(to > from) - u16::from(to < from);
    let vertical = Position::new(step(from.row(), to.row()), from.column());
    let horizontal = Position::new(from.row(), step(from.column(), to.column()));
    // On a diagonal, no processor could predict a branch.
    let first = select_unpredictable(is_steep(from, to), vertical, horizontal);
    let second = select_unpredictable(is_steep(from, to), horizontal, vertical);
    [first, select_unpredictable(second == from, first, second)]
}

#[inline]
fn is_steep(from: Position, to: Position) -> bool {
    from.row().abs_diff(to.row()) > from.column().abs_diff(to.column())
}

/// The cells that are exactly `radius` steps from `centre`, row after row.
pub(super) fn ring(size: Size, centre: Position, radius: i16) -> impl Iterator<Item = Position> {
    let offsets = (-radius..=radius).flat_map(move |rows| {
        let columns = radius - rows.abs();
        [(rows, -columns), (rows, columns)].into_iter().take(if columns == 0 { 1 } else { 2 })
    });
    offsets.filter_map(move |offset| size.shift(centre, offset))
}

/// The cells within `radius` steps of `centre`, the nearest first.
pub(super) fn within(size: Size, centre: Position, radius: i16) -> impl Iterator<Item = Position> {
    (0..=radius).flat_map(move |radius| ring(size, centre, radius))
}

/// The cell with this [index](Size::index).
pub(super) fn position(size: Size, index: usize) -> Position {
    let columns = usize::from(size.columns());
    let [row, column] =
        [index / columns, index % columns].map(|n| n.try_into().unwrap_or(u16::MAX));
    Position::new(row, column)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_steps_reach_thirteen_cells_or_fewer_at_an_edge() {
        let size = Size::new(9, 9);
        let reach = |row, column| within(size, Position::new(row, column), 2).count();
        assert_eq!([reach(4, 4), reach(0, 4), reach(8, 8)], [13, 9, 6]);
        assert!(size.positions().all(|at| position(size, size.index(at)) == at));
    }
}
