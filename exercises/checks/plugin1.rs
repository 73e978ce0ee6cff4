//! Assembles the program from plugins that it has never heard of.

use tiltyard_exercises::{Check, ensure, same};

use crate::plugin1::{Ants, Knight, Plugin, Program, Registrar};

struct Stranger(&'static str, &'static [&'static str]);

impl Plugin for Stranger {
    fn name(&self) -> &'static str {
        self.0
    }

    fn register(&self, registrar: &mut Registrar) {
        for game in self.1 {
            registrar.add(game, || "A stranger's game".into());
        }
    }
}

pub fn check() -> Check {
    let (bare, none) = (Program::assemble(&[])?, [""; 0]);
    same(bare.menu(), none, "With no plugins there are games, so the program lists some itself.")?;
    same(
        bare.start("ants"),
        None,
        "A game starts without its plugin, so `start` knows it by name.",
    )?;

    let program = Program::assemble(&[&Knight, &Stranger("Pond", &["life", "frogs"]), &Ants])?;
    let menu = ["ants", "frogs", "knight", "life"];
    same(program.menu(), menu, "The menu should have each plugin's games, in alphabetical order.")?;
    let start = |game| program.start(game).unwrap_or_default();
    same(start("life"), "A stranger's game", "A game from a stranger's plugin does not start.")?;
    same(start("ants"), "Four hills are founded.", "The plugin Ants should add the ant farm.")?;
    same(start("knight"), "Make your move:", "The plugin Knight should add the knight.")?;

    let clash = Program::assemble(&[&Stranger("Hive", &["ants"]), &Knight, &Ants]).err();
    let clash = clash.ok_or("Two plugins add \"ants\", and one of them loses in silence.")?;
    ensure(
        clash.contains("Hive") && clash.contains("Ants"),
        format!("A clash should name both plugins, here Hive and Ants, but it says: {clash}"),
    )
}
