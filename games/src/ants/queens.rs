//! The built-in temperaments: three algorithms behind one trait. Each beats one of the others.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Registrar;

use super::measures::Share;
use super::orders::{FIRST_FORAGERS, LATE, Orders, SMALLEST_ARMY};
use super::report::Report;
use super::temperament::{Temperament, TemperamentKind};

pub(super) fn register(registrar: &mut Registrar) {
    registrar
        .add(TemperamentKind::new("guards first, and marches late", || Box::new(Balanced)))
        .add(TemperamentKind::new("gathers first, and then arms", || Box::new(Industrious)))
        .add(TemperamentKind::new("arms first, and marches early", || Box::new(Warlike)));
}

/// The share of `caste` in a mix of workers, foragers and warriors.
fn mix(caste: &str, [workers, foragers, warriors]: [u16; 3]) -> Option<Share> {
    match caste {
        "worker" => Some(Share::new(workers)),
        "forager" => Some(Share::new(foragers)),
        "warrior" => Some(Share::new(warriors)),
        _ => None,
    }
}

/// Whether the war has gone on long enough for her to march on equal terms.
fn is_time_to_end_it(report: &Report<'_>) -> bool {
    report.cycle() >= LATE && report.guards() >= report.nearest().warriors().max(SMALLEST_ARMY)
}

/// She strikes as early and as often as she can.
#[derive(Serialize, Deserialize)]
struct Warlike;

#[typetag::serde(name = "ants.warlike")]
impl Temperament for Warlike {
    fn name(&self) -> &'static str {
        "warlike"
    }

    // ANCHOR: warlike
    fn orders(&mut self, report: &Report<'_>) -> Orders {
        let warriors = if report.foragers() < FIRST_FORAGERS { 0 } else { 2 };
        Orders::breed(1, warriors).march_if(report.guards() >= SMALLEST_ARMY, report.nearest())
    }
    // ANCHOR_END: warlike

    fn share(&self, caste: &str) -> Option<Share> {
        mix(caste, [2, 2, 4])
    }
}

/// She grows unguarded, then arms, and marches once she is sure to win.
#[derive(Serialize, Deserialize)]
struct Industrious;

#[typetag::serde(name = "ants.industrious")]
impl Temperament for Industrious {
    fn name(&self) -> &'static str {
        "industrious"
    }

    // ANCHOR: industrious
    fn orders(&mut self, report: &Report<'_>) -> Orders {
        if report.cycle() < 200 {
            return Orders::breed(1, 0);
        }
        let rival = report.nearest();
        let is_sure = report.guards() >= rival.warriors() * 3 / 2 + SMALLEST_ARMY;
        Orders::breed(1, 2).march_if(is_sure || is_time_to_end_it(report), rival)
    }
    // ANCHOR_END: industrious

    fn share(&self, caste: &str) -> Option<Share> {
        mix(caste, [3, 4, 2])
    }
}

/// She answers her neighbour: the greater the threat, the more she spends on guards.
#[derive(Serialize, Deserialize)]
pub(super) struct Balanced;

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
        orders.march_if(is_time_to_end_it(report), rival)
    }

    fn share(&self, caste: &str) -> Option<Share> {
        mix(caste, [3, 3, 3])
    }
}
