//! factory2: two new castes for the ant farm
//!
//! Every hill is founded with one room of each registered kind. Add two:
//!
//! - one for the caste "harvester", which hatches foragers and has a share of 3;
//! - one for the caste "veteran", which hatches `Plain` warriors and has the
//!   usual share.
//!
//! A room is saved with its hill, so its type needs
//! `#[derive(Serialize, Deserialize)]`, and its `impl Room` a tag of its own, as in
//! `#[typetag::serde(name = "homework.granary")]`.
//!
//! Play it: cargo learn play factory2 ants
//! 'run 30' shows the new columns, and after 'xray factory' your `hatch` at work.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Hatchling, Plain, Room, RoomKind, Share};
use tiltyard::{Plugin, Registrar};

/// A factory for each type of room: `RoomKind::new("what it does", || Box::new(YourRoom))`.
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
