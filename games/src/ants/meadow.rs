//! The meadow: a grid of cells that hold hills, food, scent and ants.

mod clusters;
mod occupancy;
pub(crate) mod paths;
mod scent;

use serde::{Deserialize, Serialize, Serializer};
use tiltyard_patterns::{Dice, Position, Problem, Size, text};

use self::occupancy::{ListHead, Occupancy};
use self::paths::DirectionSet;
use self::scent::Scents;
use super::units::{Food, HillId};

pub(crate) use self::clusters::{Cluster, PATCH_WIDTH};
pub(crate) use self::occupancy::AntHandle;
pub(crate) use self::scent::{Scent, Strength};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ground {
    Open(Food),
    Hill(HillId),
}

pub(crate) const EMPTY_GROUND: Ground = Ground::Open(Food(0));

pub(crate) const MIN_SIZE: Size = Size::new(4, 4);
pub(crate) const MAX_SIZE: Size = Size::new(4096, 4096);

pub(crate) fn parse_size(word: &str) -> Result<Size, Problem> {
    Size::parse_in(word, MIN_SIZE, MAX_SIZE)
}

/// Holds everything that a step needs to know about a cell, in a quarter of a cache line.
#[derive(Debug, Clone, Copy)]
struct Cell {
    ground: Ground,
    /// The lists of foragers and of warriors in the cell, indexed by [`OutdoorRole`].
    heads: [ListHead; 2],
}

/// The roles that leave the hill and walk on the meadow.
#[derive(Debug, Clone, Copy)]
pub(crate) enum OutdoorRole {
    Forager,
    Warrior,
}

/// The number of cells covered by one word of `Meadow::food_bits`.
const STRIP_CELLS: usize = u64::BITS as usize;

#[derive(Deserialize)]
#[serde(try_from = "SavedMeadow")]
pub(crate) struct Meadow {
    pub size: Size,
    pub scents: Scents,
    cells: Vec<Cell>,
    /// One bit for each cell, set if the cell has food. The bits fit in the processor's cache when
    /// the cells do not, and a search can skip 64 empty cells at once.
    food_bits: Vec<u64>,
    occupancies: [Occupancy; 2],
}

impl Meadow {
    /// Creates an empty meadow. Call [`Self::prepare`] before adding ants.
    pub fn new(size: Size) -> Self {
        let empty = Cell { ground: EMPTY_GROUND, heads: Default::default() };
        Self {
            size,
            scents: Scents::new(size),
            cells: vec![empty; size.cells()],
            food_bits: vec![0; size.cells().div_ceil(STRIP_CELLS)],
            occupancies: Default::default(),
        }
    }

    /// Allocates space for the ants, and sets the strength of newly laid `scent`.
    pub fn prepare(&mut self, hills: usize, max_ants: usize, scent: Strength) {
        self.occupancies = [(); 2].map(|()| Occupancy::new(hills, max_ants));
        self.scents.fresh = scent;
    }

    pub fn ground_mut(&mut self, at: Position) -> &mut Ground {
        &mut self.cells[self.size.index(at)].ground
    }

    /// Adds food to a cell. Returns `false`, and adds nothing, if the cell is a hill.
    pub fn add_food(&mut self, at: Position, Food(pieces): Food) -> bool {
        let index = self.size.index(at);
        let Ground::Open(food) = &mut self.cells[index].ground else { return false };
        food.0 = food.0.saturating_add(pieces);
        self.food_bits[index / STRIP_CELLS] |= u64::from(food.0 > 0) << (index % STRIP_CELLS);
        true
    }

    /// Takes one piece of food from a cell. Returns `false` if there is none.
    pub fn take_food(&mut self, at: Position) -> bool {
        let index = self.size.index(at);
        let Ground::Open(food @ Food(1..)) = &mut self.cells[index].ground else { return false };
        food.0 -= 1;
        self.food_bits[index / STRIP_CELLS] ^= u64::from(food.0 == 0) << (index % STRIP_CELLS);
        true
    }

    #[inline]
    pub fn food_beside(&self, at: Position) -> DirectionSet {
        DirectionSet::beside(at, self.size, |index| {
            self.food_bits[index / STRIP_CELLS] >> (index % STRIP_CELLS) & 1 == 1
        })
    }

    pub fn enter(&mut self, role: OutdoorRole, handle: AntHandle, at: Position) {
        let (occupancy, cell) = self.occupancy(role, at);
        occupancy.enter(handle, cell);
    }

    pub fn leave(&mut self, role: OutdoorRole, handle: AntHandle, at: Position) {
        let (occupancy, cell) = self.occupancy(role, at);
        occupancy.leave(handle, cell);
    }

    /// Moves an ant. Returns `true` if it may have an encounter in the new cell, which is rare.
    #[inline]
    pub fn walk(
        &mut self,
        role: OutdoorRole,
        handle: AntHandle,
        from: Position,
        to: Position,
    ) -> bool {
        let Self { size, cells, occupancies, .. } = self;
        let (cells, occupancy) = (&mut cells[..], &mut occupancies[role as usize]);
        occupancy.leave(handle, &mut cells[size.index(from)].heads[role as usize]);
        let Cell { ground, heads } = &mut cells[size.index(to)];
        occupancy.enter(handle, &mut heads[role as usize]);

        let has_rival = |role: OutdoorRole| {
            occupancies[role as usize].may_hold_rivals(heads[role as usize], handle.hill)
        };
        match role {
            OutdoorRole::Forager => has_rival(OutdoorRole::Warrior),
            OutdoorRole::Warrior => {
                let is_rival_hill = matches!(*ground, Ground::Hill(hill) if hill != handle.hill);
                // `|` needs one branch, where `||` would need three.
                is_rival_hill | has_rival(OutdoorRole::Warrior) | has_rival(OutdoorRole::Forager)
            }
        }
    }

    /// Returns whether the meadow is large enough for [`Self::prefetch`] to save time.
    pub fn exceeds_cache(&self) -> bool {
        size_of_val(&self.cells[..]) > 4 << 20
    }

    /// Loads cells into the processor's cache. A tight loop lets the processor fetch many cells at
    /// once. Otherwise each step would wait for its own cell.
    pub fn prefetch(&self, cells: impl Iterator<Item = Position>) {
        std::hint::black_box(cells.filter(|&at| self.has_hill(at)).count());
    }

    /// Returns the ants of `role` in a cell that do not belong to `hill`.
    pub fn rivals(&mut self, role: OutdoorRole, hill: HillId, at: Position) -> Vec<AntHandle> {
        let (occupancy, cell) = self.occupancy(role, at);
        if occupancy.may_hold_rivals(*cell, hill) {
            occupancy.rivals(cell, hill)
        } else {
            Vec::new()
        }
    }

    fn occupancy(&mut self, role: OutdoorRole, at: Position) -> (&mut Occupancy, &mut ListHead) {
        let cell = &mut self.cells[self.size.index(at)];
        (&mut self.occupancies[role as usize], &mut cell.heads[role as usize])
    }

    /// Returns whether `site` is inside the meadow, and not on or next to a hill.
    pub fn is_valid_site(&self, site: Position) -> bool {
        let around = (-1..=1).flat_map(|rows| (-1..=1).map(move |columns| (rows, columns)));
        let mut cells = around.filter_map(|offset| self.size.shift(site, offset));
        self.size.contains(site) && !cells.any(|at| self.has_hill(at))
    }

    fn check_inside(&self, at: Position) -> Result<(), Problem> {
        let problem = || Problem::new(format!("{at} is off the meadow"));
        if self.size.contains(at) { Ok(()) } else { Err(problem()) }
    }

    pub fn has_hill(&self, at: Position) -> bool {
        self.hill_at(at).is_some()
    }

    pub fn hill_at(&self, at: Position) -> Option<HillId> {
        match self.cells[self.size.index(at)].ground {
            Ground::Hill(hill) => Some(hill),
            Ground::Open(_) => None,
        }
    }

    /// Returns a random cell that `fits`. The limits on the settings guarantee that one exists.
    pub fn random_cell(&self, dice: &mut Dice, fits: impl Fn(&Self, Position) -> bool) -> Position {
        loop {
            let at = self.size.random(dice);
            if fits(self, at) {
                return at;
            }
        }
    }

    pub fn random_neighbour(&self, from: Position, dice: &mut Dice) -> Position {
        loop {
            let direction = paths::random_direction(dice);
            if let Some(to) = self.size.shift(from, direction.delta()) {
                return to;
            }
        }
    }

    /// Returns a cell next to `from` that is nearer to `home`, at random if there are two.
    pub fn step_toward_home(&self, from: Position, home: Position, dice: &mut Dice) -> Position {
        let rows = home.row().cmp(&from.row()) as i16;
        let columns = home.column().cmp(&from.column()) as i16;
        // Toss even if the result is not needed. Skipping it would change every seed's game.
        let toss = dice.toss();
        let is_vertical = columns == 0 || (rows != 0 && toss);
        let offset = if is_vertical { (rows, 0) } else { (0, columns) };
        self.size.shift(from, offset).unwrap_or(from)
    }

    /// Returns every cell that has food.
    pub fn food(&self) -> impl Iterator<Item = (Position, Food)> {
        let strips = self.cells.chunks(STRIP_CELLS).enumerate();
        let with_food = strips.filter(|&(strip, _)| self.food_bits[strip] != 0);
        let cells = with_food.flat_map(|(strip, cells)| (strip * STRIP_CELLS..).zip(cells));
        cells.filter_map(|(index, cell)| match cell.ground {
            Ground::Open(food @ Food(1..)) => Some((paths::position(self.size, index), food)),
            _ => None,
        })
    }
}

/// The saved form of a [`Meadow`]. It has only food and scent, because hills and ants save their
/// own positions.
#[derive(Serialize, Deserialize)]
struct SavedMeadow {
    size: String,
    food: Vec<Stretch>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scents: Vec<Scent>,
}

/// A cell, and the amounts of food in it and in the cells to its right, such as `"7 0 2"`.
///
/// Late in a game nearly every cell has food. With one JSON value per cell, parsing them would take
/// most of the time of a load.
#[derive(Serialize, Deserialize)]
struct Stretch(Position, String);

/// The longest run of empty cells inside a stretch. A few zeros take less space than a new stretch.
const MAX_GAP: u16 = 4;

impl Stretch {
    fn add_to(&self, meadow: &mut Meadow) -> Result<(), Problem> {
        let Self(start, pieces) = self;
        for (column, word) in (start.column()..=u16::MAX).zip(pieces.split_ascii_whitespace()) {
            let at = Position::new(start.row(), column);
            meadow.check_inside(at)?;
            let food = match word.as_bytes() {
                // A fast path, because nearly all amounts have one digit.
                [digit @ b'0'..=b'9'] => (digit - b'0').into(),
                _ => word.parse().map_err(|_| {
                    Problem::new(format!("{} is not a number of pieces", text::quoted(word)))
                })?,
            };
            meadow.add_food(at, Food(food));
        }
        Ok(())
    }
}

impl Serialize for Meadow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut stretches, mut last) = (Vec::new(), Position::new(0, 0));
        let mut digits = itoa::Buffer::new();
        // `for_each` is faster than a `for` loop here, because `food` uses `flat_map`.
        self.food().for_each(|(at, Food(food))| {
            let gap =
                (at.row() == last.row()).then(|| at.column().saturating_sub(last.column() + 1));
            match (stretches.last_mut(), gap) {
                (Some(Stretch(_, pieces)), Some(gap @ ..=MAX_GAP)) => {
                    pieces.extend((0..gap).map(|_| " 0"));
                    pieces.extend([" ", digits.format(food)]);
                }
                _ => stretches.push(Stretch(at, food.to_string())),
            }
            last = at;
        });
        let scents = self.scents.all().collect();
        SavedMeadow { size: self.size.to_string(), food: stretches, scents }.serialize(serializer)
    }
}

impl TryFrom<SavedMeadow> for Meadow {
    type Error = Problem;

    fn try_from(saved: SavedMeadow) -> Result<Self, Problem> {
        let size = parse_size(&saved.size).map_err(|problem| problem.at("size"))?;
        let mut meadow = Self::new(size);
        for (index, stretch) in saved.food.iter().enumerate() {
            stretch.add_to(&mut meadow).map_err(|problem| problem.at(format!("food[{index}]")))?;
        }
        for (index, &scent @ Scent(at, ..)) in saved.scents.iter().enumerate() {
            meadow.check_inside(at).map_err(|problem| problem.at(format!("scents[{index}]")))?;
            meadow.scents.lay(scent);
        }
        Ok(meadow)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn food_is_saved_in_stretches_that_bridge_short_gaps_and_end_with_their_row() {
        let cells = [([1, 2], 7), ([1, 7], 8), ([1, 13], 9), ([2, 1], 1), ([2, 2], 2)];
        let food = cells.map(|(at, pieces)| json!([at, pieces.to_string()]));
        let meadow = Meadow::deserialize(json!({"size": "4x13", "food": food})).unwrap();
        let saved = json!(meadow);
        let stretches = json!([[[1, 2], "7 0 0 0 0 8"], [[1, 13], "9"], [[2, 1], "1 2"]]);
        assert_eq!(saved["food"], stretches);
        assert!(Meadow::deserialize(saved).unwrap().food().eq(meadow.food()));
    }
}
