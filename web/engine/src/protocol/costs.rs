//! The measurements that the page shows for a design challenge.

use serde::Serialize;
use tiltyard_cost::{Cost, Figures, History, SyntaxError};
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct DesignCosts {
    /// The size before the first change.
    places: usize,
    lines: usize,
    changes: Vec<ChangeCost>,
    total: CostFigures,
}

#[derive(Serialize, TS)]
struct ChangeCost {
    figures: CostFigures,
    places: Vec<PlaceCost>,
    diff: String,
}

#[derive(Serialize, TS)]
struct CostFigures {
    edited: usize,
    reopened: usize,
    added: usize,
}

#[derive(Serialize, TS)]
struct PlaceCost {
    name: String,
    /// "edited", "removed" or "new".
    change: String,
    reopened: usize,
    added: usize,
}

impl DesignCosts {
    pub fn measure(versions: &[String]) -> Result<Self, SyntaxError> {
        let history = History::measure(versions)?;
        let diffs = versions.array_windows().map(|[old, new]| tiltyard_cost::diff(old, new));
        Ok(Self {
            places: history.design.place_count(),
            lines: history.design.line_count(),
            total: history.total().into(),
            changes: history.changes.into_iter().zip(diffs).map(ChangeCost::new).collect(),
        })
    }
}

impl ChangeCost {
    fn new((cost, diff): (Cost, String)) -> Self {
        let figures = cost.figures().into();
        let places = cost.places.into_iter().map(|place| PlaceCost {
            name: place.name,
            change: place.change.to_string(),
            reopened: place.lines_reopened,
            added: place.lines_added,
        });
        Self { figures, places: places.collect(), diff }
    }
}

impl From<Figures> for CostFigures {
    fn from(Figures { places_edited, lines_reopened, lines_added }: Figures) -> Self {
        Self { edited: places_edited, reopened: lines_reopened, added: lines_added }
    }
}
