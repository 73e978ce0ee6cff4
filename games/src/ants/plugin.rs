//! The plugin that registers the ant farm and its built-in rooms, queens and perks.

use tiltyard_patterns::{Claim, GameKind, Pattern, Plugin, Registrar};

use super::combat::{Fighter, Perk, Plain, perks};
use super::game::SavedStatus;
use super::queen::{Rung, Temperament, TemperamentKind, queens};
use super::rooms::room;
use super::setup::options;
use super::{GAME, setup};

const FARM_PATTERNS: [Pattern; 3] = [Pattern::Builder, Pattern::Factory, Pattern::Decorator];
const WAR_PATTERNS: [Pattern; 3] = [Pattern::Strategy, Pattern::State, Pattern::Observer];

/// The plugin for the ant farm.
pub struct Ants;

impl Plugin for Ants {
    fn name(&self) -> &'static str {
        GAME
    }

    fn register(&self, registrar: &mut Registrar) {
        let about = "Ant farm: colonies share a meadow until one is left";
        let kind = GameKind::new(GAME, about, setup::start).stepped();
        let kind = kind.validate_with(setup::check).summary::<SavedStatus>();
        let war = "Ant war: the farm with scent trails, hunger and armies";
        let kind =
            kind.variant("trails", "--rules trails", war).tournament::<TemperamentKind>("queens");
        let kind =
            kind.duel_simulator::<Perk>(Plain.name(), [&["fury", "blade"], &["blade", "fury"]]);
        let kind = kind.showcase(None, "seed=3/cycle=60", &FARM_PATTERNS);
        let kind = kind.showcase(Some("trails"), "seed=1&rules=trails/cycle=270", &WAR_PATTERNS);
        registrar.add(options::declared().into_iter().fold(kind, GameKind::setting));
        registrar.reserve(Claim::save_tag(&Plain as &dyn Fighter));
        registrar.reserve(Claim::save_tag(&Rung::Grow as &dyn Temperament));
        room::register(registrar);
        queens::register(registrar);
        perks::register(registrar);
    }
}
