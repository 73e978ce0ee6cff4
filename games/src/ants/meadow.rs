//! The meadow: a grid whose cells know their hill, their food, their scent and the ants in them.

mod saved;

use serde::{Deserialize, Serialize, Serializer};
use tiltyard_patterns::{Dice, Position, Problem, Size};

use self::saved::SavedMeadow;
use super::crowd::{Crowd, Head, Seat};
use super::ids::HillId;
use super::measures::Food;
use super::paths;
use super::scent::Scents;
use super::settings::Settings;
use super::ways::Ways;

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

const STRIP: usize = u64::BITS as usize;

#[derive(Deserialize)]
#[serde(try_from = "SavedMeadow")]
pub(super) struct Meadow {
    pub size: Size,
    pub scents: Scents,
    cells: Vec<Cell>,
    /// A bit for each cell that has food. It fits a cache that the cells do not, and lets a search
    /// pass over a whole strip of bare ones.
    stocked: Vec<u64>,
    crowds: [Crowd; 2],
}

impl Meadow {
    /// A bare meadow. It takes no ants until it is [fitted](Self::fit) to a farm.
    pub fn new(size: Size) -> Self {
        let bare = Cell { ground: BARE, heads: Default::default() };
        Self {
            size,
            scents: Scents::new(size),
            cells: vec![bare; size.cells()],
            stocked: vec![0; size.cells().div_ceil(STRIP)],
            crowds: Default::default(),
        }
    }

    pub fn fit(&mut self, hills: usize, settings: Settings) {
        self.crowds = [(); 2].map(|()| Crowd::new(hills, settings.max_ants));
        self.scents.fresh = settings.rules.scent().unwrap_or_default();
    }

    #[inline]
    pub fn ground_mut(&mut self, at: Position) -> &mut Ground {
        &mut self.cells[self.size.index(at)].ground
    }

    /// Adds to the food on a cell, and says whether it could: none lies on a hill.
    #[inline]
    pub fn sow(&mut self, at: Position, Food(pieces): Food) -> bool {
        let index = self.size.index(at);
        let Ground::Open(food) = &mut self.cells[index].ground else { return false };
        food.0 = food.0.saturating_add(pieces);
        self.stocked[index / STRIP] |= u64::from(food.0 > 0) << (index % STRIP);
        true
    }

    /// Takes a piece of food from a cell, and says whether there was one.
    #[inline]
    pub fn reap(&mut self, at: Position) -> bool {
        let index = self.size.index(at);
        let Ground::Open(food @ Food(1..)) = &mut self.cells[index].ground else { return false };
        food.0 -= 1;
        self.stocked[index / STRIP] ^= u64::from(food.0 == 0) << (index % STRIP);
        true
    }

    #[inline]
    pub fn food_beside(&self, at: Position) -> Ways {
        Ways::beside(at, self.size, |index| self.stocked[index / STRIP] >> (index % STRIP) & 1 == 1)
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

    /// Moves an ant, and says whether it may meet anyone in its new cell. Nearly always it cannot.
    #[inline]
    pub fn walk(&mut self, role: Walker, seat: Seat, from: Position, to: Position) -> bool {
        let Self { size, cells, crowds, .. } = self;
        let (cells, crowd) = (&mut cells[..], &mut crowds[role as usize]);
        crowd.leave(seat, &mut cells[size.index(from)].heads[role as usize]);
        let Cell { ground, heads } = &mut cells[size.index(to)];
        crowd.enter(seat, &mut heads[role as usize]);

        let has =
            |role: Walker| crowds[role as usize].may_hold_rivals(heads[role as usize], seat.hill);
        match role {
            Walker::Forager => has(Walker::Warrior),
            Walker::Warrior => {
                let is_rivals = matches!(*ground, Ground::Hill(hill) if hill != seat.hill);
                // With `||` there would be three branches, and not one.
                is_rivals | has(Walker::Warrior) | has(Walker::Forager)
            }
        }
    }

    /// Whether it is so large that [warming](Self::warm) saves more time than it takes.
    pub fn outgrows_the_cache(&self) -> bool {
        size_of_val(&self.cells[..]) > 4 << 20
    }

    /// Brings cells into the cache. Read in one tight loop, they are all fetched at once; read step
    /// by step, each would be waited for.
    pub fn warm(&self, cells: impl Iterator<Item = Position>) {
        std::hint::black_box(cells.filter(|&at| self.has_hill(at)).count());
    }

    /// The ants of `role` in a cell that are not of `hill`.
    pub fn rivals(&mut self, role: Walker, hill: HillId, at: Position) -> Vec<Seat> {
        let (crowd, cell) = self.crowd(role, at);
        if crowd.may_hold_rivals(*cell, hill) { crowd.rivals(cell, hill) } else { Vec::new() }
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

    #[inline]
    pub fn has_hill(&self, at: Position) -> bool {
        self.hill_at(at).is_some()
    }

    #[inline]
    pub fn hill_at(&self, at: Position) -> Option<HillId> {
        match self.cells[self.size.index(at)].ground {
            Ground::Hill(hill) => Some(hill),
            Ground::Open(_) => None,
        }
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
            let way = paths::any_way(dice);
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
        let strips =
            self.cells.chunks(STRIP).enumerate().filter(|&(strip, _)| self.stocked[strip] != 0);
        let cells = strips.flat_map(|(strip, cells)| (strip * STRIP..).zip(cells));
        cells.filter_map(|(index, cell)| match cell.ground {
            Ground::Open(food @ Food(1..)) => Some((paths::position(self.size, index), food)),
            _ => None,
        })
    }
}

impl TryFrom<SavedMeadow> for Meadow {
    type Error = Problem;

    fn try_from(saved: SavedMeadow) -> Result<Self, Problem> {
        let mut meadow = Self::new(saved.size()?);
        saved.lay_food(meadow.size, |at, food| _ = meadow.sow(at, food))?;
        saved.lay_scents(meadow.size, &mut meadow.scents)?;
        Ok(meadow)
    }
}

impl Serialize for Meadow {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedMeadow::new(self.size, self.food(), self.scents.all().collect()).serialize(to)
    }
}
