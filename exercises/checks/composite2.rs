//! Nests kits, saves them, and sends the panoply into a duel.

use serde::{Deserialize, Serialize};
use tiltyard_exercises::{Check, play, same, sandbox};

use crate::composite2::{Gear, Homework, Item, kit, panoply};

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

pub fn check() -> Check {
    let worth = |gear: &dyn Gear| (gear.edge(), gear.plate());
    let item = |edge, plate| Box::new(Item { edge, plate });
    let flat = kit(vec![item(1, 4), item(2, 3)]);
    same(
        worth(&*flat),
        (3, 4),
        "A kit of (1, 4) and (2, 3) has the sum of the edges, and the best plate.",
    )?;
    same(worth(&*kit(Vec::new())), (0, 0), "An empty kit is gear too, and is worth nothing.")?;
    let nested = kit(vec![flat, kit(vec![Box::new(Relic)])]);
    same(
        worth(&*nested),
        (13, 20),
        "A kit must ask each part, be it a kit or a new kind of gear.",
    )?;
    let loaded: Box<dyn Gear> = serde_json::from_str(&serde_json::to_string(&nested)?)?;
    same(worth(&*loaded), (13, 20), "A kit loses parts in a save. The whole tree must be saved.")?;
    same(worth(&*panoply()), (3, 5), "The panoply has another edge or plate than the task says.")?;

    let sandbox = sandbox(Homework)?;
    sandbox.check_perk("panoply")?;
    play(&sandbox, "ants --seed 1", &["duel panoply vs plain"]).map(drop)
}
