use serde::{Deserialize, Serialize};
use tiltyard::ants::{Hatchling, Plain, Room, RoomKind, Share};
use tiltyard::{Plugin, Registrar};

/// Returns a factory for each room type: `RoomKind::new("description", || Box::new(YourRoom))`.
pub fn kinds() -> Vec<RoomKind> {
    vec![]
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
