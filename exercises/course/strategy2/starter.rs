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
        None
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        Orders::usual(report)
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
