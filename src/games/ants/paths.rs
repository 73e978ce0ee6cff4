//! Distances and ways on a grid where ants step up, down, left and right.

use std::hint::select_unpredictable;

use crate::{Direction, Position, Size};

/// The steps from one cell to another.
#[inline]
pub(super) fn steps(from: Position, to: Position) -> u16 {
    from.row().abs_diff(to.row()).saturating_add(from.column().abs_diff(to.column()))
}

/// The ways that lead from one cell toward another, the one with further to go first.
#[inline]
pub(super) fn directions(from: Position, to: Position) -> [Option<Direction>; 2] {
    // Selected and not branched on, since on a diagonal no processor could predict the way.
    let way = |from: u16, to: u16, less, more| {
        select_unpredictable(from == to, None, Some(select_unpredictable(to < from, less, more)))
    };
    let vertical = way(from.row(), to.row(), Direction::Up, Direction::Down);
    let horizontal = way(from.column(), to.column(), Direction::Left, Direction::Right);
    let is_steep = from.row().abs_diff(to.row()) > from.column().abs_diff(to.column());
    select_unpredictable(is_steep, [vertical, horizontal], [horizontal, vertical])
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
