//! A solution to factory2.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Hatchling, Plain, Room, RoomKind, Share};
use tiltyard::{Plugin, Registrar};

#[derive(Serialize, Deserialize)]
struct Granary;

#[typetag::serde(name = "homework.granary")]
impl Room for Granary {
    fn caste(&self) -> &'static str {
        "harvester"
    }

    fn hatch(&self) -> Hatchling {
        Hatchling::forager()
    }

    fn share(&self) -> Share {
        Share::new(3)
    }
}

#[derive(Serialize, Deserialize)]
struct Barracks;

#[typetag::serde(name = "homework.barracks")]
impl Room for Barracks {
    fn caste(&self) -> &'static str {
        "veteran"
    }

    fn hatch(&self) -> Hatchling {
        Hatchling::warrior(Box::new(Plain))
    }
}

/// Returns a factory for each room type: `RoomKind::new("description", || Box::new(YourRoom))`.
pub fn kinds() -> Vec<RoomKind> {
    vec![
        RoomKind::new("hatches ants that bring food home", || Box::new(Granary)),
        RoomKind::new("hatches ants that fight", || Box::new(Barracks)),
    ]
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        for kind in kinds() {
            registrar.add(kind);
        }
    }
}
