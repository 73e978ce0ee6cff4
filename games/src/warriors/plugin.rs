//! The warriors as a plugin: the game and its built-in verbs.

use tiltyard_patterns::{Claim, GameKind, Plugin, Registrar, Setting};

use super::skim::Skim;
use super::{GAME, game, orders};

/// The plugin for the warriors game.
pub struct Warriors;

impl Plugin for Warriors {
    fn name(&self) -> &'static str {
        GAME
    }

    fn register(&self, registrar: &mut Registrar) {
        let about = "Warriors: commands create warriors and make them fight";
        let weapons =
            Setting::switch("weapons", "Each warrior has a weapon: Warrior NAME WEAPON STRENGTH");
        registrar.add(
            GameKind::new(GAME, about, game::Battlefield::start)
                .skimmed_as::<Skim>()
                .setting(weapons)
                .setting(Setting::value(
                    "dialect",
                    "NAME,..",
                    "Use the verbs of these dialects, which plugins add",
                ))
                .reads("warriors.txt")
                .sample(include_str!("sample.txt")),
        );
        registrar.reserve(Claim::word(game::RUN).within(Some(GAME)));
        orders::register(registrar);
    }
}
