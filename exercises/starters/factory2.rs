//! factory2: two new castes for the ant farm
//!
//! Every hill starts with one room of each registered kind. Write two types that
//! implement `Room`, and return a `RoomKind` for each from `kinds`.
//!
//! - The room for the caste "harvester" hatches foragers, and has a `share` of 3.
//! - The room for the caste "veteran" hatches `Plain` warriors, and has the default
//!   share.
//!
//! Rooms are saved, so each type needs `#[derive(Serialize, Deserialize)]`. Each
//! `impl Room` also needs a unique tag, such as
//! `#[typetag::serde(name = "homework.granary")]`.
//!
//! Play it: cargo learn play factory2 ants
//! 'run 30' shows the new columns. After 'xray factory', it shows your calls too.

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
