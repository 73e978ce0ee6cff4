//! The built-in temperaments: three strategies behind one trait. Each beats one of the others.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Registrar;

use super::orders::{LATE_GAME_CYCLE, MIN_ARMY, MIN_FORAGERS, Orders};
use super::report::Report;
use super::temperament::{Temperament, TemperamentKind};
use crate::ants::units::Share;

pub(crate) fn register(registrar: &mut Registrar) {
    let balanced = TemperamentKind::new("defends first, and attacks late", || Box::new(Balanced));
    let industrious = TemperamentKind::new("gathers food first, and builds an army later", || {
        Box::new(Industrious)
    });
    let warlike =
        TemperamentKind::new("builds an army first, and attacks early", || Box::new(Warlike));
    let late = format!(
        "it is cycle {LATE_GAME_CYCLE} or later and she has at least {MIN_ARMY} guards and no \
         fewer than her nearest rival has warriors"
    );
    let much_stronger = format!(
        "she has {MIN_ARMY} more guards than 1.5 times her nearest rival's warriors, rounded \
         down"
    );
    registrar
        .add(balanced.marches_when(&late))
        .add(industrious.marches_when(format!("{much_stronger}, or when {late}")))
        .add(warlike.marches_when(format!("she has at least {MIN_ARMY} guards")));
}

/// Looks up the share of `caste` among the shares for workers, foragers and warriors.
fn share_of(caste: &str, [workers, foragers, warriors]: [u16; 3]) -> Option<Share> {
    match caste {
        "worker" => Some(Share::new(workers)),
        "forager" => Some(Share::new(foragers)),
        "warrior" => Some(Share::new(warriors)),
        _ => None,
    }
}

/// Returns whether it is late in the game, and the hill's guards match the rival's army.
fn should_end_war(report: &Report<'_>) -> bool {
    report.cycle() >= LATE_GAME_CYCLE
        && report.guards() >= report.nearest().warriors().max(MIN_ARMY)
}

/// Attacks as early and as often as possible.
#[derive(Serialize, Deserialize)]
struct Warlike;

#[typetag::serde(name = "ants.warlike")]
// ANCHOR: warlike
impl Temperament for Warlike {
    // ANCHOR_END: warlike
    fn name(&self) -> &'static str {
        "warlike"
    }

    // ANCHOR: warlike
    fn orders(&mut self, report: &Report<'_>) -> Orders {
        let warriors = if report.foragers() < MIN_FORAGERS { 0 } else { 2 };
        let has_army = report.guards() >= MIN_ARMY;
        Orders::breed(1, warriors).march_if(has_army, report.nearest())
    }
    // ANCHOR_END: warlike

    fn share(&self, caste: &str) -> Option<Share> {
        share_of(caste, [2, 2, 4])
    }
}

/// Breeds only foragers at first, then builds an army, and marches when it is much stronger.
#[derive(Serialize, Deserialize)]
struct Industrious;

#[typetag::serde(name = "ants.industrious")]
// ANCHOR: industrious
impl Temperament for Industrious {
    // ANCHOR_END: industrious
    fn name(&self) -> &'static str {
        "industrious"
    }

    // ANCHOR: industrious
    fn orders(&mut self, report: &Report<'_>) -> Orders {
        if report.cycle() < 200 {
            return Orders::breed(1, 0);
        }
        // ANCHOR_END: industrious
        let rival = report.nearest();
        let is_much_stronger = report.guards() >= rival.warriors() * 3 / 2 + MIN_ARMY;
        Orders::breed(1, 2).march_if(is_much_stronger || should_end_war(report), rival)
    }

    fn share(&self, caste: &str) -> Option<Share> {
        share_of(caste, [3, 4, 2])
    }
}

/// Reacts to its nearest rival: the greater the threat, the more warriors it breeds.
#[derive(Serialize, Deserialize)]
pub(crate) struct Balanced;

#[typetag::serde(name = "ants.balanced")]
impl Temperament for Balanced {
    fn name(&self) -> &'static str {
        "balanced"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        let rival = report.nearest();
        let orders = if report.is_alarmed() {
            Orders::breed(0, 1).keep(0)
        } else if report.guards() < rival.warriors() {
            Orders::breed(1, 1)
        } else {
            Orders::breed(6, 5)
        };
        orders.march_if(should_end_war(report), rival)
    }

    fn share(&self, caste: &str) -> Option<Share> {
        share_of(caste, [3, 3, 3])
    }
}
