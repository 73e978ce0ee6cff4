//! Groups the cells that have food into the patches that a queen sees.
//!
//! The meadow does not remember where a patch fell, so the patches are found from the cells.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Position;

use super::paths::steps;
use super::{Meadow, Scent};
use crate::ants::units::{Food, HillId};

/// The greatest number of steps between two cells of one patch.
pub(crate) const PATCH_WIDTH: u16 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cluster {
    pub centre: Position,
    pub food: u32,
    /// The hill with the freshest scent on any of its cells.
    pub scent: Option<HillId>,
}

/// The sums over the cells of a cluster that is being found.
struct Sums {
    first: Position,
    cells: u32,
    rows: u32,
    columns: u32,
    food: u32,
    freshest: Option<Scent>,
}

impl Meadow {
    /// Returns the clusters in the order of their first cells.
    pub fn clusters(&self) -> Vec<Cluster> {
        let mut all: Vec<Sums> = Vec::new();
        for (at, food) in self.food() {
            // Cells come row by row, so only the latest clusters can be near.
            let recent = all.iter_mut().rev();
            let mut recent = recent.take_while(|sums| sums.first.row() + PATCH_WIDTH >= at.row());
            let sums = match recent.find(|sums| steps(sums.first, at) <= PATCH_WIDTH) {
                Some(sums) => sums,
                None => all.push_mut(Sums::starting_at(at)),
            };
            sums.add(at, food, self.scents.at(at));
        }
        all.iter().map(Sums::cluster).collect()
    }
}

impl Sums {
    fn starting_at(first: Position) -> Self {
        Self { first, cells: 0, rows: 0, columns: 0, food: 0, freshest: None }
    }

    fn add(&mut self, at: Position, Food(pieces): Food, scent: Option<Scent>) {
        self.cells += 1;
        self.rows += u32::from(at.row());
        self.columns += u32::from(at.column());
        self.food = self.food.saturating_add(pieces);
        self.freshest = self.freshest.into_iter().chain(scent).max_by_key(|scent| scent.2);
    }

    fn cluster(&self) -> Cluster {
        let mean = |sum: u32| u16::try_from((sum + self.cells / 2) / self.cells).unwrap_or(0);
        let centre = Position::new(mean(self.rows), mean(self.columns));
        Cluster { centre, food: self.food, scent: self.freshest.map(|Scent(_, hill, _)| hill) }
    }
}
