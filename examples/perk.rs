//! Adds a perk: a shield that halves each blow. Try `duel shield vs armour` in the ant farm.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Bout, Fighter, Inner, Perk, Points};
use tiltyard::{App, Builtins, Plugin, Registrar};

#[derive(Serialize, Deserialize)]
struct Shield(Inner);

#[typetag::serde(name = "shields.shield")]
impl Fighter for Shield {
    fn name(&self) -> &'static str {
        "shield"
    }
    fn inner(&self) -> Option<&Inner> {
        Some(&self.0)
    }
    fn into_inner(self: Box<Self>) -> Option<Inner> {
        Some(self.0)
    }
    fn suffer(&self, blow: Points, bout: &mut Bout) -> Points {
        self.0.suffer(blow - blow.half(), bout)
    }
}

pub(crate) struct Shields;

impl Plugin for Shields {
    fn name(&self) -> &'static str {
        "shields"
    }
    fn register(&self, registrar: &mut Registrar) {
        registrar.add(Perk::new("halves each blow", |inner| Box::new(Shield(inner))));
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(Shields).run()
}
