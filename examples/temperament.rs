//! Adds a temperament: a patient queen, who builds three rooms for workers before any others.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Caste, Share, Temperament, TemperamentKind};
use tiltyard::{App, Builtins, Plugin, Registrar};

#[derive(Serialize, Deserialize)]
struct Patient;

#[typetag::serde(name = "patience.patient")]
impl Temperament for Patient {
    fn name(&self) -> &'static str {
        "patient"
    }

    fn share(&self, caste: &str) -> Option<Share> {
        match caste {
            "worker" | "forager" => Some(Share::new(2)),
            "warrior" => Some(Share::new(5)),
            _ => None,
        }
    }

    fn pick_room<'a>(&self, castes: &'a [Caste]) -> Option<&'a Caste> {
        let workers = castes.iter().find(|caste| caste.name() == "worker" && caste.rooms() < 3);
        workers.or_else(|| castes.iter().min_by_key(|caste| caste.rooms()))
    }
}

pub(crate) struct Patience;

impl Plugin for Patience {
    fn name(&self) -> &'static str {
        "patience"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("three rooms of workers, then an army", || {
            Box::new(Patient)
        }));
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(Patience).run()
}
