//! Nests kits, saves and loads them, and uses the panoply in a real duel.

use serde::{Deserialize, Serialize};
use tiltyard_exercises::{CheckResult, Games, ensure_eq};

use super::answer::{Gear, Homework, Item, kit, panoply};

#[derive(Serialize, Deserialize)]
struct Relic;

#[typetag::serde(name = "check.relic")]
impl Gear for Relic {
    fn edge(&self) -> u32 {
        10
    }

    fn plate(&self) -> u32 {
        20
    }
}

pub fn check() -> CheckResult {
    let stats = |gear: &dyn Gear| (gear.edge(), gear.plate());
    let item = |edge, plate| Box::new(Item { edge, plate });
    let flat = kit(vec![item(1, 4), item(2, 3)]);
    ensure_eq(
        stats(&*flat),
        (3, 4),
        "A kit's edge is the sum of its parts' edges, and its plate is their maximum. The parts had an (edge, plate) of (1, 4) and (2, 3).",
    )?;
    ensure_eq(
        stats(&*kit(Vec::new())),
        (0, 0),
        "An empty kit should have an edge of 0 and a plate of 0.",
    )?;
    let nested = kit(vec![flat, kit(vec![Box::new(Relic)])]);
    ensure_eq(
        stats(&*nested),
        (13, 20),
        "A kit must call `edge` and `plate` on every part, including nested kits and new kinds of gear. The values are (edge, plate).",
    )?;
    let loaded: Box<dyn Gear> = serde_json::from_str(&serde_json::to_string(&nested)?)?;
    ensure_eq(
        stats(&*loaded),
        (13, 20),
        "A kit lost parts when it was saved and loaded. The whole tree must be saved.",
    )?;
    ensure_eq(
        stats(&*panoply()),
        (3, 5),
        "The panoply has the wrong (edge, plate). Compare its four items with the task.",
    )?;

    let games = Games::with(Homework)?;
    games.check_perk("panoply")?;
    games.play(&["ants --seed 1", "duel panoply vs plain"]).map(drop)
}
