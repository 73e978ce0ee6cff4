//! The ant farm as a plugin: the game and its built-in content.

use tiltyard_patterns::{GameKind, Plugin, Registrar};

use super::fighter::{Fighter, Plain};
use super::perk::Perk;
use super::skim::Skim;
use super::temperament::TemperamentKind;
use super::{GAME, perks, plan, queens, room, start};

/// The plugin for the ant farm.
pub struct Ants;

impl Plugin for Ants {
    fn name(&self) -> &'static str {
        GAME
    }

    fn register(&self, registrar: &mut Registrar) {
        let about = "Ant farm: colonies share a meadow until one is left";
        let kind = GameKind::new(GAME, about, start::start).stepped();
        let kind = kind.checked_by(start::check).skimmed_as::<Skim>();
        let war = "Ant war: the farm with scent trails, hunger and armies";
        let kind = kind.offer("trails", "--rules trails", war).contest::<TemperamentKind>("queens");
        let kind = kind.duels::<Perk>(Plain.name(), [&["fury", "blade"], &["blade", "fury"]]);
        registrar.add(plan::declared().into_iter().fold(kind, GameKind::setting));
        room::register(registrar);
        queens::register(registrar);
        perks::register(registrar);
    }
}
