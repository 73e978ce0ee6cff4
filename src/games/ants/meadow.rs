//! The meadow: a grid whose cells know their hill, their food and the ants in them.

mod saved;

use serde::{Deserialize, Serialize, Serializer};

use self::saved::SavedMeadow;
use super::crowd::{Crowd, Head, Seat};
use super::ids::HillId;
use super::measures::Food;
use crate::{Dice, Direction, Position, Problem, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Open(Food),
    Hill(HillId),
}

pub(super) const BARE: Ground = Ground::Open(Food(0));

/// All that a step needs to know of a cell is side by side, in a quarter of a cache line.
#[derive(Debug, Clone, Copy)]
struct Cell {
    ground: Ground,
    /// Its foragers and its warriors, indexed by [`Walker`].
    heads: [Head; 2],
}

/// The two roles that go outdoors.
#[derive(Debug, Clone, Copy)]
pub(super) enum Walker {
    Forager,
    Warrior,
}

#[derive(Deserialize)]
#[serde(try_from = "SavedMeadow")]
pub(super) struct Meadow {
    pub size: Size,
    cells: Vec<Cell>,
    crowds: [Crowd; 2],
}

impl Meadow {
    /// A bare meadow. It takes no ants until it has [seats](Self::lay_seats).
    pub fn new(size: Size) -> Self {
        let bare = Cell { ground: BARE, heads: Default::default() };
        Self { size, cells: vec![bare; size.cells()], crowds: Default::default() }
    }

    pub fn lay_seats(&mut self, hills: usize, max_ants: usize) {
        self.crowds = [(); 2].map(|()| Crowd::new(hills, max_ants));
    }

    #[inline]
    pub fn ground(&mut self, at: Position) -> &mut Ground {
        &mut self.cells[self.size.index(at)].ground
    }

    #[inline]
    pub fn enter(&mut self, role: Walker, seat: Seat, at: Position) {
        let (crowd, cell) = self.crowd(role, at);
        crowd.enter(seat, cell);
    }

    #[inline]
    pub fn leave(&mut self, role: Walker, seat: Seat, at: Position) {
        let (crowd, cell) = self.crowd(role, at);
        crowd.leave(seat, cell);
    }

    /// Brings cells into the cache. Read in one tight loop, they are all fetched at once; read step
    /// by step, each would be waited for.
    pub fn warm(&self, cells: impl Iterator<Item = Position>) {
        std::hint::black_box(cells.filter(|&at| self.has_hill(at)).count());
    }

    /// The ants of `role` in a cell that are not of `hill`. Nearly always there are none.
    #[inline]
    pub fn rivals(&mut self, role: Walker, hill: HillId, at: Position) -> Option<Vec<Seat>> {
        let (crowd, cell) = self.crowd(role, at);
        crowd.may_hold_rivals(*cell, hill).then(|| crowd.rivals(cell, hill))
    }

    #[inline]
    fn crowd(&mut self, role: Walker, at: Position) -> (&mut Crowd, &mut Head) {
        (&mut self.crowds[role as usize], &mut self.cells[self.size.index(at)].heads[role as usize])
    }

    /// Whether a hill may stand at `site`: on the meadow, and not on or beside another.
    pub fn has_room_at(&self, site: Position) -> bool {
        let around = (-1..=1).flat_map(|rows| (-1..=1).map(move |columns| (rows, columns)));
        let mut cells = around.filter_map(|offset| self.size.shift(site, offset));
        self.size.contains(site) && !cells.any(|at| self.has_hill(at))
    }

    pub fn has_hill(&self, at: Position) -> bool {
        matches!(self.cells[self.size.index(at)].ground, Ground::Hill(_))
    }

    /// A random cell that `fits`. The ranges of the settings see to it that there is one.
    pub fn random_cell(&self, dice: &mut Dice, fits: impl Fn(&Self, Position) -> bool) -> Position {
        loop {
            let at = self.size.random(dice);
            if fits(self, at) {
                return at;
            }
        }
    }

    /// A random one of the cells next to `from`.
    #[inline]
    pub fn wander(&self, from: Position, dice: &mut Dice) -> Position {
        loop {
            let way = Direction::ALL[dice.below(4) as usize];
            if let Some(to) = self.size.shift(from, way.delta()) {
                return to;
            }
        }
    }

    /// A cell next to `from` that is nearer to `home`, at random if there are two.
    #[inline]
    pub fn homeward(&self, from: Position, home: Position, dice: &mut Dice) -> Position {
        let rows = home.row().cmp(&from.row()) as i16;
        let columns = home.column().cmp(&from.column()) as i16;
        // Tossed whether it is needed or not. Every seed's run depends on that.
        let toss = dice.toss();
        let is_vertical = columns == 0 || (rows != 0 && toss);
        let offset = if is_vertical { (rows, 0) } else { (0, columns) };
        self.size.shift(from, offset).unwrap_or(from)
    }

    /// Every cell that has food.
    pub fn food(&self) -> impl Iterator<Item = (Position, Food)> {
        self.size.positions().zip(&self.cells).filter_map(|(at, cell)| match cell.ground {
            Ground::Open(food @ Food(1..)) => Some((at, food)),
            _ => None,
        })
    }
}

impl TryFrom<SavedMeadow> for Meadow {
    type Error = Problem;

    fn try_from(saved: SavedMeadow) -> Result<Self, Problem> {
        let mut meadow = Self::new(saved.size()?);
        saved.lay_food(meadow.size, |at, food| *meadow.ground(at) = Ground::Open(food))?;
        Ok(meadow)
    }
}

impl Serialize for Meadow {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedMeadow::new(self.size, self.food()).serialize(to)
    }
}
