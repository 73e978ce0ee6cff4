//! The council: every queen gets her report and gives her orders, before any are carried out.

use std::any::type_name;

use tiltyard_patterns::Context;

use crate::ants::farm::Farm;
use crate::ants::hill::Hill;
use crate::ants::ids::HillId;
use crate::ants::orders::{Orders, shares};
use crate::ants::paths::{ring, steps};
use crate::ants::report::{Census, Report};
use crate::ants::temperament::Temperament;
use crate::ants::today::Today;
use crate::ants::xray;

/// Among more hills than this, it is quicker to look outward from one than to go through all.
const FEW_HILLS: usize = 64;

pub(super) fn hold(farm: &mut Farm, today: &mut Today<'_, '_>) -> Vec<(HillId, Orders)> {
    let all: Vec<_> = farm.standing_hills().map(census).collect();
    let mut decided = Vec::with_capacity(all.len());
    for own in &all {
        let nearest = nearest(farm, own.hill);
        // The last hill standing has no rival, and nothing left to decide.
        let Ok(nearest) = all.binary_search_by_key(&nearest, |other| Some(other.hill)) else {
            break;
        };
        let Hill { temperament, castes, food, affairs, .. } = &mut farm.hills[own.hill];
        let report = Report {
            cycle: today.cycle.get(),
            food: food.0,
            is_alarmed: affairs.alarm > 0,
            castes,
            own,
            nearest: &all[nearest],
            all: &all,
        };
        let orders =
            today.cx.on_behalf_of(temperament.name(), |cx| ask(&mut **temperament, &report, cx));
        decided.push((own.hill, orders));
    }
    decided
}

fn ask(queen: &mut dyn Temperament, report: &Report<'_>, cx: &mut Context<'_>) -> Orders {
    // ANCHOR: ask
    let mut orders = queen.orders(report);
    // ANCHOR_END: ask
    xray::orders(type_name::<Hill>(), queen, report, orders, cx);
    if (orders.foragers, orders.warriors) == (0, 0) {
        (orders.foragers, orders.warriors) = shares(report);
    }
    orders
}

fn census(hill: &Hill) -> Census {
    let (foragers, warriors) = (hill.foragers.len(), hill.warriors.len());
    Census { hill: hill.id, site: hill.site, foragers, warriors, guards: hill.guards() }
}

/// The nearest rival of a hill. A tie goes by place, so that no number has an advantage.
fn nearest(farm: &mut Farm, id: HillId) -> Option<HillId> {
    let Hill { site, neighbour, .. } = farm.hills[id];
    let found = match neighbour {
        Some(known) if farm.hills[known].stands() => Some(known),
        _ if farm.standing.len() <= FEW_HILLS => {
            let rivals = farm.standing_hills().filter(|other| other.id != id);
            rivals.min_by_key(|other| (steps(site, other.site), other.site)).map(|other| other.id)
        }
        _ => {
            let mut cells = (1..i16::MAX).flat_map(|radius| ring(farm.meadow.size, site, radius));
            cells.find_map(|at| farm.meadow.hill_at(at))
        }
    };
    farm.hills[id].neighbour = found;
    found
}
