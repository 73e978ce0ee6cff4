//! Maps: large areas with many small things on them. A map fits four cells where a grid fits one.

use serde::Serialize;

use super::{Span, Tint};
use crate::support::dice::Percent;
use crate::support::geometry::{Direction, Position, Size};

/// The maximum number of movers. Any further ones are added as ordinary signs.
const MAX_MOVERS: usize = 50_000;

/// A map of [`Sign`]s. Unlike a [`Grid`](super::Grid), it says what is there, not how it looks.
///
/// It consists of spots. A spot is one cell, or a square block of cells if the map is scaled down.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    /// The size in spots.
    pub(super) size: Size,
    /// The side length of the block of cells that shares one spot.
    pub(super) scale: u16,
    /// Whether a spot is two characters wide. Otherwise it is the upper or lower half of one.
    has_wide_spots: bool,
    spots: Vec<Spot>,
    /// The moving signs, which are drawn over the spots. A map that is scaled down has none.
    pub(super) movers: Vec<Mover>,
    /// The meaning of each kind of sign.
    pub(super) legend: Vec<(Sign, &'static str)>,
}

/// A sign that can be tracked from one picture to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mover {
    /// A number that identifies it in every picture.
    pub id: u64,
    /// Its current position.
    pub at: Position,
    /// Its sign and tint.
    pub sign: (Sign, Tint),
}

/// The contents of one spot.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
struct Spot {
    food: u32,
    /// The sign with the highest priority, other than food.
    sign: Option<(Sign, Tint)>,
}

impl Spot {
    fn add(&mut self, sign: Sign, tint: Tint) {
        match (sign, self.sign) {
            (Sign::Food(pieces), _) => self.food = self.food.saturating_add(pieces),
            (_, Some((other, _))) if other.priority() > sign.priority() => {}
            _ => self.sign = Some((sign, tint)),
        }
    }
}

/// The signs in the upper and the lower half of one character.
pub type Halves = [Option<(Sign, Tint)>; 2];

impl Map {
    /// Creates a map of an area of `size`. `room` is the space for a grid. The map is scaled down
    /// only if it does not fit there at half a character for each cell.
    pub fn fitted(size: Size, room: Size) -> Self {
        let halves = |side: u16| side.saturating_mul(2);
        let has_wide_spots = size.rows() <= room.rows() && size.columns() <= room.columns();
        let (size, scale) =
            size.shrunk_into(Size::new(halves(room.rows()), halves(room.columns())));
        let spots = vec![Spot::default(); size.cells()];
        Self { size, scale, has_wide_spots, spots, movers: Vec::new(), legend: Vec::new() }
    }

    /// Puts a sign on a cell. Order matters only among signs of one kind, where the last is shown.
    /// Food is added up, and always has the tint [`Tint::Good`].
    pub fn put(&mut self, at: Position, sign: Sign, tint: Tint) {
        let Some(at) = self.spot(at) else { return };
        self.spots[self.size.index(at)].add(sign, tint);
    }

    /// Like [`put`](Self::put), for something that moves. The web page animates it from the
    /// position that the same `id` had in the previous picture.
    pub fn put_mover(&mut self, id: u64, at: Position, sign: Sign, tint: Tint) {
        if self.scale == 1 && self.movers.len() < MAX_MOVERS && self.size.contains(at) {
            self.movers.push(Mover { id, at, sign: (sign, tint) });
        } else {
            self.put(at, sign, tint);
        }
    }

    /// Adds the meaning of this kind of sign to the legend.
    pub fn add_legend(&mut self, sign: Sign, meaning: &'static str) {
        if !self.legend.contains(&(sign, meaning)) {
            self.legend.push((sign, meaning));
        }
    }

    /// Returns the meaning of each kind of sign.
    pub fn legend(&self) -> &[(Sign, &'static str)] {
        &self.legend
    }

    /// Returns the side length of the block of cells that shares one spot.
    pub fn scale(&self) -> u16 {
        self.scale
    }

    fn spot(&self, at: Position) -> Option<Position> {
        let at = Position::new(at.row() / self.scale, at.column() / self.scale);
        self.size.contains(at).then_some(at)
    }

    /// Returns the width in characters, without the legend.
    pub fn width(&self) -> u16 {
        self.size.columns().saturating_mul(if self.has_wide_spots { 2 } else { 1 })
    }

    /// Returns the line and column of the text at which the cell `at` is drawn.
    pub(super) fn text_position(&self, at: Position) -> Option<Position> {
        let at = self.spot(at)?;
        let (row, column) = (at.row(), at.column());
        Some(if self.has_wide_spots {
            Position::new(row, 2 * column)
        } else {
            Position::new(row / 2, column)
        })
    }

    /// Returns all signs except the movers: for each spot, its food and then its top other sign.
    pub fn static_signs(&self) -> impl Iterator<Item = (Position, (Sign, Tint))> {
        let spots = self.size.positions().zip(&self.spots);
        let signs = self.spot_signs();
        spots.flat_map(move |(at, spot)| {
            signs(spot).into_iter().flatten().map(move |sign| (at, sign))
        })
    }

    /// Returns a function that lists a spot's food and its top other sign. On a scaled-down map
    /// nearly every spot may have food, so only spots with at least the average amount show it.
    fn spot_signs(&self) -> impl Fn(&Spot) -> Halves + use<> {
        let total: u64 = self.spots.iter().map(|spot| u64::from(spot.food)).sum();
        let min_food =
            if self.scale == 1 { 1 } else { total.div_ceil(self.spots.len() as u64).max(1) };
        move |spot| {
            let has_enough_food = u64::from(spot.food) >= min_food;
            [has_enough_food.then_some((Sign::Food(spot.food), Tint::Good)), spot.sign]
        }
    }

    /// Returns the signs in every character, line by line.
    pub fn characters(&self) -> Vec<Vec<Halves>> {
        let (mut spots, signs) = (self.spots.clone(), self.spot_signs());
        for &Mover { at, sign: (sign, tint), .. } in &self.movers {
            spots[self.size.index(at)].add(sign, tint);
        }
        let top_sign = |spot: &Spot| higher_priority(signs(spot));
        let rows: Vec<_> = spots.chunks(self.size.columns().into()).collect();
        if self.has_wide_spots {
            let two = |spot| {
                let ground = top_sign(spot)
                    .filter(|(sign, _)| matches!(sign, Sign::Food(_) | Sign::Trail(_)));
                [[top_sign(spot); 2], [ground; 2]]
            };
            return rows.iter().map(|row| row.iter().flat_map(two).collect()).collect();
        }
        let line = |pair: &[&[Spot]]| {
            let half = |row: usize, column: usize| top_sign(&pair.get(row)?[column]);
            (0..pair[0].len()).map(|column| [half(0, column), half(1, column)]).collect()
        };
        rows.chunks(2).map(line).collect()
    }

    pub(super) fn lines(&self) -> Vec<Vec<Span>> {
        let line = |characters: Vec<Halves>| {
            let mut signs: Vec<_> = characters.into_iter().map(higher_priority).collect();
            while signs.pop_if(|sign| sign.is_none()).is_some() {}
            let tint = |sign: &Option<(Sign, Tint)>| sign.map_or(Tint::Plain, |(_, tint)| tint);
            let runs = signs.chunk_by(|a, b| tint(a) == tint(b)).map(|run| Span {
                text: run.iter().map(|sign| sign.map_or(' ', |(sign, _)| sign.symbol())).collect(),
                tint: tint(&run[0]),
            });
            runs.collect()
        };
        let legend =
            self.legend.iter().map(|&(sign, meaning)| format!("{} {meaning}", sign.symbol()));
        let legend = legend.reduce(|line, entry| format!("{line}  {entry}"));
        let legend = legend.map(|legend| vec![Span::new(legend, Tint::Plain)]);
        self.characters().into_iter().map(line).chain(legend).collect()
    }
}

/// Returns the sign with the higher priority, for a display that can show only one.
pub fn higher_priority(halves: Halves) -> Option<(Sign, Tint)> {
    halves.into_iter().flatten().max_by_key(|&(sign, _)| sign.priority())
}

/// Something on a [`Map`]. Each display decides how it looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "is", content = "value", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sign {
    /// A unit that searches for food.
    Gatherer,
    /// A trail on the ground, and how fresh it is.
    Trail(Percent),
    /// This many pieces of food on the ground.
    Food(u32),
    /// A destroyed base.
    Ruin,
    /// A gatherer that carries food.
    Carrier,
    /// A fighter.
    Soldier,
    /// A fighter that is marching in this direction.
    Marcher(Direction),
    /// A place that gatherers have been sent to.
    Target,
    /// A place that fighters have been sent to.
    Post,
    /// A base, identified by this character. If the character is its side's number, with `A` to `Z`
    /// for 10 to 35, the web page shows the number in full.
    Base(char),
}

impl Sign {
    /// If several signs share a character, the one with the highest priority is shown.
    fn priority(self) -> u8 {
        match self {
            Self::Gatherer => 0,
            Self::Trail(_) => 1,
            Self::Food(_) => 2,
            Self::Carrier => 3,
            Self::Target => 4,
            Self::Post => 5,
            Self::Soldier => 6,
            Self::Marcher(_) => 7,
            Self::Ruin => 8,
            Self::Base(_) => 9,
        }
    }

    /// Returns the character for this sign in plain text. They all differ, so a map needs no colour.
    pub fn symbol(self) -> char {
        match self {
            Self::Gatherer => '·',
            Self::Trail(_) => '░',
            Self::Food(_) => '*',
            Self::Ruin => '†',
            Self::Carrier => 'o',
            Self::Target => '+',
            Self::Post => '!',
            Self::Soldier => 'x',
            Self::Marcher(Direction::Up) => '▲',
            Self::Marcher(Direction::Down) => '▼',
            Self::Marcher(Direction::Left) => '◄',
            Self::Marcher(Direction::Right) => '►',
            Self::Base(mark) => mark,
        }
    }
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
        map.add_legend(trail, "trail");
        (map.scale, Scene::new().map(map).to_string())
    }

    #[test]
    fn a_map_is_scaled_only_if_half_a_character_a_cell_does_not_fit() {
        let roomy = "1 ·         **\n  ░░\n\n              **\n░ trail";
        assert_eq!(drawn(Size::new(4, 8)), (1, roomy.into()));
        assert_eq!(drawn(Size::new(2, 4)), (1, "1░    *\n       *\n░ trail".into()));
    }

    #[test]
    fn a_scaled_map_shows_only_the_larger_amounts_of_food() {
        assert_eq!(drawn(Size::new(2, 3)), (2, "1  *\n░ trail".into()));
    }
}
