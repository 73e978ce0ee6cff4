//! The ant farm as a plugin: the game and its built-in content.

use super::farm::Farm;
use super::skim::Skim;
use super::{GAME, perks, room, settings, temperament};
use crate::{GameKind, Plugin, Registrar};

pub(crate) struct Ants;

// ANCHOR: plugin
impl Plugin for Ants {
    fn name(&self) -> &'static str {
        GAME
    }

    fn register(&self, registrar: &mut Registrar) {
        let about = "Ant farm: colonies share a meadow until one is left";
        let kind = GameKind::new(GAME, about, Farm::start).stepped();
        let kind = kind.checked_by(Farm::check).skimmed_as::<Skim>();
        registrar.add(settings::declared().into_iter().fold(kind, GameKind::setting));
        room::register(registrar);
        temperament::register(registrar);
        perks::register(registrar);
    }
}
// ANCHOR_END: plugin
