//! Collects the orders of all queens at the start of a cycle, before any are carried out.

use std::cell::LazyCell;

use tiltyard_patterns::Context;

use super::parties;
use crate::ants::events::Cycle;
use crate::ants::meadow::paths::{ring, steps};
use crate::ants::model::{Farm, Hill, trace_orders};
use crate::ants::queen::{Census, Orders, Report, Temperament, shares};
use crate::ants::rules::causes::{self, Incident};
use crate::ants::units::HillId;

/// With more hills than this, searching outward from a hill is faster than comparing all hills.
const MAX_HILLS_TO_COMPARE: usize = 64;

/// Gives each queen a report and returns the orders, which the caller then carries out.
pub(crate) fn collect_orders(farm: &mut Farm, cycle: &mut Cycle<'_, '_>) -> Vec<(HillId, Orders)> {
    let all: Vec<_> = farm.standing_hills().map(census).collect();
    let parties: Vec<_> = farm.standing_hills().flat_map(parties::of_hill).collect();
    let neighbours: Vec<_> = all.iter().map(|own| nearest(farm, own.hill)).collect();
    let clusters = LazyCell::new(|| farm.meadow.clusters());
    let mut decided = Vec::with_capacity(all.len());
    for (own, nearest) in all.iter().zip(neighbours) {
        // The last standing hill has no rival, so there is nothing to decide.
        let Ok(nearest) = all.binary_search_by_key(&nearest, |other| Some(other.hill)) else {
            break;
        };
        let Hill { temperament, castes, food, trails, .. } = &mut farm.hills[own.hill];
        let report = Report {
            cycle: cycle.number.get(),
            food: food.0,
            is_alarmed: trails.alarm > 0,
            castes,
            own,
            nearest: &all[nearest],
            all: &all,
            parties: &parties,
            clusters: &|| &clusters,
        };
        let orders = cycle
            .cx
            .on_behalf_of(temperament.name(), |cx| ask_queen(&mut **temperament, &report, cx));
        if let Ok(target) = all.binary_search_by_key(&orders.march, |other| Some(other.hill)) {
            causes::remember_orders(own, &all[target], cycle);
        }
        Incident::QueenNamedPlaces.remember(own.hill, cycle, || orders.to_string());
        decided.push((own.hill, orders));
    }
    decided
}

/// Calls the queen's strategy. A breeding ratio of 0:0 is replaced by the queen's shares.
fn ask_queen(queen: &mut dyn Temperament, report: &Report<'_>, cx: &mut Context<'_>) -> Orders {
    // ANCHOR: ask
    let mut orders = queen.orders(report);
    // ANCHOR_END: ask
    trace_orders(queen, report, orders, cx);
    if (orders.foragers, orders.warriors) == (0, 0) {
        (orders.foragers, orders.warriors) = shares(report);
    }
    orders
}

fn census(hill: &Hill) -> Census {
    let (foragers, warriors) = (hill.foragers.len(), hill.warriors.len());
    Census { hill: hill.id, site: hill.site, foragers, warriors, guards: hill.guards() }
}

/// Returns a hill's nearest rival. If distances are equal, the position decides, and not the id.
fn nearest(farm: &mut Farm, id: HillId) -> Option<HillId> {
    let Hill { site, nearest_rival, .. } = farm.hills[id];
    let found = match nearest_rival {
        Some(known) if farm.hills[known].is_standing() => Some(known),
        _ if farm.standing.len() <= MAX_HILLS_TO_COMPARE => {
            let rivals = farm.standing_hills().filter(|other| other.id != id);
            rivals.min_by_key(|other| (steps(site, other.site), other.site)).map(|other| other.id)
        }
        _ => {
            let mut cells = (1..i16::MAX).flat_map(|radius| ring(farm.meadow.size, site, radius));
            cells.find_map(|at| farm.meadow.hill_at(at))
        }
    };
    farm.hills[id].nearest_rival = found;
    found
}
