//! The summary of a run.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::{Count, Event, Level, Scene, Seed, Size, Table, Tint, Topic};

use super::labels::title;
use crate::ants::fall::{Cause, Fall};
use crate::ants::farm::Farm;
use crate::ants::hill::Totals;
use crate::ants::ids::HillId;

#[derive(Serialize)]
pub struct Summary<'a> {
    hill: Option<HillId>,
    seed: Seed,
    steps: Count,
    #[serde(skip)]
    farm: &'a Farm,
}

impl<'a> Summary<'a> {
    pub fn of(farm: &'a Farm) -> Self {
        Self { hill: farm.winner().map(|hill| hill.id), seed: farm.seed, steps: farm.steps, farm }
    }
}

impl Event for Summary<'_> {
    const TOPIC: Topic = Topic::new("ants::summary", Level::Summary);

    fn scene(&self, _: Size) -> Option<Scene> {
        let mut table = Table::new([
            "hill", "queen", "fate", "born", "built", "food", "kills", "duels", "raids",
        ]);
        for hill in &self.farm.hills {
            let fate = match hill.fall {
                Some(Fall { cause: Cause::Raid, cycle }) => format!("raided at {cycle}"),
                Some(Fall { cause: Cause::Starved, cycle }) => format!("starved at {cycle}"),
                None => "standing".into(),
            };
            let Totals { born, built, food, kills, duels, raids } = hill.totals;
            let totals = [born, built, food, kills, duels, raids].map(|total| total.to_string());
            table.row(
                hill.id.tint(),
                [title(hill), hill.temperament.name().into(), fate].into_iter().chain(totals),
            );
        }
        Some(
            Scene::new()
                .tinted_line(self, Tint::Strong)
                .line(format_args!("Seed: {}", self.seed))
                .line(format_args!("Cycles run: {}", self.farm.cycle))
                .line(format_args!("Steps walked: {}", self.steps))
                .table(table),
        )
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.farm.winner(), self.farm.standing.len()) {
            (Some(hill), _) => {
                write!(f, "Winner: hill {} ({})", title(hill), hill.temperament.name())
            }
            (None, 0) => f.write_str("No winner: every hill has fallen"),
            (None, hills) => write!(f, "No winner yet: {hills} hills stand"),
        }
    }
}
