//! Maps: wide areas with many small things on them. They hold four cells where a grid holds one.

use super::sign::{Sign, character, rank};
use super::span::{Span, Tint};
use crate::support::geometry::{Position, Size};

/// A map of signs. Unlike a [`Grid`](super::Grid), it says what is there and not how it looks.
#[derive(Debug, Clone)]
pub struct Map(pub(super) MapSpec);

/// A display's view of a [`Map`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MapSpec {
    /// In spots.
    size: Size,
    scale: u16,
    /// Whether a spot is two characters wide. Otherwise it is the upper or lower half of one.
    is_roomy: bool,
    spots: Vec<Spot>,
    /// What the signs stand for.
    pub legend: Vec<(Sign, &'static str)>,
}

/// A cell, or a square of cells if the map is scaled down.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
struct Spot {
    food: u32,
    /// The highest of the other signs.
    sign: Option<(Sign, Tint)>,
}

/// What is to be seen in the upper and the lower half of one character.
pub type Halves = [Option<(Sign, Tint)>; 2];

impl Map {
    /// A map of an area of `size`. Only if not even half a character a cell fits into the `room`
    /// of a grid do squares of cells share one.
    pub fn fitted(size: Size, room: Size) -> Self {
        let halves = |side: u16| side.saturating_mul(2);
        let is_roomy = size.rows() <= room.rows() && size.columns() <= room.columns();
        let (size, scale) =
            size.shrunk_into(Size::new(halves(room.rows()), halves(room.columns())));
        let spots = vec![Spot::default(); size.cells()];
        Self(MapSpec { size, scale, is_roomy, spots, legend: Vec::new() })
    }

    /// How many cells, along each side, share one mark.
    pub fn scale(&self) -> u16 {
        self.0.scale
    }

    /// Puts a sign on a cell, in any order. Food adds up, and always has the tint of something good.
    #[inline]
    pub fn put(&mut self, at: Position, sign: Sign, tint: Tint) {
        let Some(at) = self.0.spot(at) else { return };
        let spot = &mut self.0.spots[self.0.size.index(at)];
        match (sign, spot.sign) {
            (Sign::Food(pieces), _) => spot.food = spot.food.saturating_add(pieces),
            (_, Some((other, _))) if rank(other) > rank(sign) => {}
            _ => spot.sign = Some((sign, tint)),
        }
    }

    /// Adds to the legend what signs of this kind stand for.
    pub fn explain(&mut self, sign: Sign, meaning: &'static str) {
        self.0.legend.push((sign, meaning));
    }
}

impl MapSpec {
    #[inline]
    fn spot(&self, at: Position) -> Option<Position> {
        let at = Position::new(at.row() / self.scale, at.column() / self.scale);
        self.size.contains(at).then_some(at)
    }

    /// The line and the character at which the cell `at` is drawn.
    pub(super) fn place(&self, at: Position) -> Option<Position> {
        let at = self.spot(at)?;
        let (row, column) = (at.row(), at.column());
        Some(if self.is_roomy {
            Position::new(row, 2 * column)
        } else {
            Position::new(row / 2, column)
        })
    }

    /// Every character, line by line.
    pub fn characters(&self) -> Vec<Vec<Halves>> {
        // Scaled down, nearly every spot may hold some food, so only the richer ones show it.
        let total: u64 = self.spots.iter().map(|spot| u64::from(spot.food)).sum();
        let least =
            if self.scale == 1 { 1 } else { total.div_ceil(self.spots.len() as u64).max(1) };
        let seen = |spot: &Spot| {
            let food =
                (u64::from(spot.food) >= least).then_some((Sign::Food(spot.food), Tint::Good));
            highest([food, spot.sign])
        };
        let rows: Vec<_> = self.spots.chunks(self.size.columns().into()).collect();
        if self.is_roomy {
            let two = |spot| {
                let ground =
                    seen(spot).filter(|(sign, _)| matches!(sign, Sign::Food(_) | Sign::Trail(_)));
                [[seen(spot); 2], [ground; 2]]
            };
            return rows.iter().map(|row| row.iter().flat_map(two).collect()).collect();
        }
        let line = |pair: &[&[Spot]]| {
            let half = |row: usize, column: usize| seen(&pair.get(row)?[column]);
            (0..pair[0].len()).map(|column| [half(0, column), half(1, column)]).collect()
        };
        rows.chunks(2).map(line).collect()
    }

    pub(super) fn lines(&self) -> Vec<Vec<Span>> {
        let line = |characters: Vec<Halves>| {
            let mut signs: Vec<_> = characters.into_iter().map(highest).collect();
            while signs.pop_if(|sign| sign.is_none()).is_some() {}
            let tint = |sign: &Option<(Sign, Tint)>| sign.map_or(Tint::Plain, |(_, tint)| tint);
            let runs = signs.chunk_by(|a, b| tint(a) == tint(b)).map(|run| Span {
                text: run.iter().map(|one| one.map_or(' ', |(sign, _)| character(sign))).collect(),
                tint: tint(&run[0]),
            });
            runs.collect()
        };
        let legend =
            self.legend.iter().map(|&(sign, meaning)| format!("{} {meaning}", character(sign)));
        let legend = legend.reduce(|all, one| format!("{all}  {one}"));
        let legend = legend.map(|legend| vec![Span::new(legend, Tint::Plain)]);
        self.characters().into_iter().map(line).chain(legend).collect()
    }
}

/// The one of two signs that is seen if there is room for only one.
pub fn highest(halves: Halves) -> Option<(Sign, Tint)> {
    halves.into_iter().flatten().max_by_key(|&(sign, _)| rank(sign))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::dice::Percent;
    use crate::support::scene::Scene;

    fn drawn(room: Size) -> (u16, String) {
        let mut map = Map::fitted(Size::new(4, 8), room);
        let trail = Sign::Trail(Percent::new(50));
        let signs =
            [(0, 0, Sign::Base('1')), (0, 0, Sign::Soldier), (1, 1, trail), (0, 1, Sign::Gatherer)];
        let food = [(3, 7, Sign::Food(90)), (0, 6, Sign::Food(1)), (9, 9, Sign::Food(1))];
        for (row, column, sign) in signs.into_iter().chain(food) {
            map.put(Position::new(row, column), sign, Tint::Plain);
        }
        map.explain(trail, "trail");
        (map.scale(), Scene::new().map(map).to_string())
    }

    #[test]
    fn a_map_is_scaled_only_if_half_a_character_a_cell_does_not_fit() {
        let roomy = "1 ·         **\n  ░░\n\n              **\n░ trail";
        assert_eq!(drawn(Size::new(4, 8)), (1, roomy.into()));
        assert_eq!(drawn(Size::new(2, 4)), (1, "1░    *\n       *\n░ trail".into()));
    }

    #[test]
    fn a_scaled_map_shows_the_richer_food() {
        assert_eq!(drawn(Size::new(2, 3)), (2, "1  *\n░ trail".into()));
    }
}
