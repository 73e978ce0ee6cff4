//! Maps: wide areas with many small things on them. They hold four cells where a grid holds one.

use super::sign::{Sign, character, rank};
use super::span::{Span, Tint};
use crate::support::geometry::{Position, Size};

/// So many signs can be followed. Any more are only put on their cells.
const MOST_MOVERS: usize = 50_000;

/// A map of signs. Unlike a [`Grid`](super::Grid), it says what is there and not how it looks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    /// In spots.
    pub size: Size,
    /// How many cells, along each side, share one spot.
    pub scale: u16,
    /// Whether a spot is two characters wide. Otherwise it is the upper or lower half of one.
    is_roomy: bool,
    spots: Vec<Spot>,
    /// What is over the spots. A map that is scaled down has none.
    pub movers: Vec<Mover>,
    /// What the signs stand for.
    pub legend: Vec<(Sign, &'static str)>,
}

/// A sign that can be followed from one picture to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mover {
    /// What tells it from the others.
    pub id: u64,
    /// Where it is now.
    pub at: Position,
    /// What it is, and whose.
    pub sign: (Sign, Tint),
}

/// A cell, or a square of cells if the map is scaled down.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
struct Spot {
    food: u32,
    /// The highest of the other signs.
    sign: Option<(Sign, Tint)>,
}

impl Spot {
    #[inline]
    fn add(&mut self, sign: Sign, tint: Tint) {
        match (sign, self.sign) {
            (Sign::Food(pieces), _) => self.food = self.food.saturating_add(pieces),
            (_, Some((other, _))) if rank(other) > rank(sign) => {}
            _ => self.sign = Some((sign, tint)),
        }
    }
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
        Self { size, scale, is_roomy, spots, movers: Vec::new(), legend: Vec::new() }
    }

    /// Puts a sign on a cell, in any order. Food adds up, and always has the tint of something good.
    #[inline]
    pub fn put(&mut self, at: Position, sign: Sign, tint: Tint) {
        let Some(at) = self.spot(at) else { return };
        self.spots[self.size.index(at)].add(sign, tint);
    }

    /// As [`put`](Self::put), for something that moves. The page glides it from its last place,
    /// which it knows by `id`.
    #[inline]
    pub fn put_mover(&mut self, id: u64, at: Position, sign: Sign, tint: Tint) {
        if self.scale == 1 && self.movers.len() < MOST_MOVERS && self.size.contains(at) {
            self.movers.push(Mover { id, at, sign: (sign, tint) });
        } else {
            self.put(at, sign, tint);
        }
    }

    /// Adds to the legend what signs of this kind stand for.
    pub fn explain(&mut self, sign: Sign, meaning: &'static str) {
        self.legend.push((sign, meaning));
    }

    #[inline]
    fn spot(&self, at: Position) -> Option<Position> {
        let at = Position::new(at.row() / self.scale, at.column() / self.scale);
        self.size.contains(at).then_some(at)
    }

    /// In characters, without its legend.
    pub fn width(&self) -> u16 {
        self.size.columns().saturating_mul(if self.is_roomy { 2 } else { 1 })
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

    /// All but the movers: for each spot, its food and then its highest other sign.
    pub fn ground(&self) -> impl Iterator<Item = (Position, (Sign, Tint))> {
        let spots = self.size.positions().zip(&self.spots);
        let signs = self.signs_of_a_spot();
        spots.flat_map(move |(at, spot)| signs(spot).into_iter().flatten().map(move |it| (at, it)))
    }

    /// Scaled down, nearly every spot may hold some food, so only the richer ones show it.
    fn signs_of_a_spot(&self) -> impl Fn(&Spot) -> Halves + use<> {
        let total: u64 = self.spots.iter().map(|spot| u64::from(spot.food)).sum();
        let least =
            if self.scale == 1 { 1 } else { total.div_ceil(self.spots.len() as u64).max(1) };
        move |spot| {
            let is_rich = u64::from(spot.food) >= least;
            [is_rich.then_some((Sign::Food(spot.food), Tint::Good)), spot.sign]
        }
    }

    /// Every character, line by line.
    pub fn characters(&self) -> Vec<Vec<Halves>> {
        let (mut spots, signs) = (self.spots.clone(), self.signs_of_a_spot());
        for &Mover { at, sign: (sign, tint), .. } in &self.movers {
            spots[self.size.index(at)].add(sign, tint);
        }
        let seen = |spot: &Spot| highest(signs(spot));
        let rows: Vec<_> = spots.chunks(self.size.columns().into()).collect();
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
        (map.scale, Scene::new().map(map).to_string())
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
