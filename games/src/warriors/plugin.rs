//! Registers the warriors game, its settings and its built-in verbs.

use derive_more::Display;
use serde::Deserialize;
use serde::de::IgnoredAny;
use tiltyard_patterns::{Claim, GameKind, Pattern, Plugin, Registrar, Setting, Summary, text};

use super::dialect::Dialect;
use super::{GAME, game, orders};

const SHOWCASE: &str =
    "/do=Warrior+Ada+42+Warrior+Bors+15+Warrior+Cai+20+Warrior+Elaine+30&do=Battle+Ada+Bors";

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
        let about_dialect = "Use the verbs of these dialects, which plugins add";
        let dialect = Setting::value("dialect", "NAME,..", about_dialect).lists::<Dialect>();
        registrar.add(
            GameKind::new(GAME, about, game::Battlefield::start)
                .summary::<SaveSummary>()
                .setting(weapons)
                .setting(dialect)
                .reads("warriors.txt")
                .sample_file(include_str!("sample.txt"))
                .showcase(None, SHOWCASE, &[Pattern::Command, Pattern::Factory]),
        );
        registrar.reserve(Claim::word(game::RUN).within(Some(GAME)));
        orders::register(registrar);
    }
}

/// The part of a saved game that is needed to show its status without loading all of it.
#[derive(Display, Deserialize)]
#[display("{}", text::counted(roster.warriors.iter().flatten().count(), "warrior"))]
struct SaveSummary {
    roster: RosterSummary,
}

#[derive(Deserialize)]
struct RosterSummary {
    warriors: Vec<Option<IgnoredAny>>,
}

impl Summary for SaveSummary {}
