//! A solution to strategy2.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Share, Temperament, TemperamentKind};
use tiltyard::{Plugin, Registrar};

#[derive(Default, Serialize, Deserialize)]
pub struct Opportunist;

#[typetag::serde(name = "homework.opportunist")]
impl Temperament for Opportunist {
    fn name(&self) -> &'static str {
        "opportunist"
    }

    fn share(&self, caste: &str) -> Option<Share> {
        match caste {
            "worker" => Some(Share::new(2)),
            "forager" => Some(Share::new(5)),
            "warrior" => Some(Share::new(3)),
            _ => None,
        }
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        let warriors = if report.foragers() < 20 { 0 } else { 1 };
        let weakest = report.rivals().min_by_key(|rival| rival.warriors());
        let target = weakest.unwrap_or(report.nearest());
        Orders::breed(1, warriors).march_if(report.guards() >= 2 * target.warriors() + 5, target)
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("attacks the weakest rival", || {
            Box::<Opportunist>::default()
        }));
    }
}
