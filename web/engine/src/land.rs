//! A map in the form that the page reads. It may have 100,000 signs in each frame, so those are
//! flat lists of numbers, which a browser parses many times faster than objects.

use foldhash::HashMap;
use serde::{Serialize, Serializer};
use tiltyard_patterns::support::scene::{Map, character};
use tiltyard_patterns::{Sign, Tint};

use super::ink::Ink;

#[derive(Serialize)]
pub(super) struct Land {
    /// Rows and columns.
    size: (u16, u16),
    scale: u16,
    /// Each sign that is on it, once for each tint.
    looks: Vec<(Ink, Symbol)>,
    /// For each sign that stays: its row, its column, and its place among the looks.
    ground: Vec<u64>,
    /// The same for each mover, and then its id.
    movers: Vec<u64>,
    legend: Vec<(Symbol, &'static str)>,
}

/// A sign's name, and what else there is to say of it.
struct Symbol(Sign);

impl From<&Map> for Land {
    fn from(map: &Map) -> Self {
        let (mut looks, mut known) = (Vec::new(), HashMap::default());
        let mut look = |(sign, tint): (Sign, Tint)| {
            *known.entry((sign, tint)).or_insert_with(|| {
                looks.push((Ink(tint), Symbol(sign)));
                looks.len() as u64 - 1
            })
        };
        let (mut ground, mut movers) = (Vec::new(), Vec::new());
        for (at, sign) in map.ground() {
            ground.extend([at.row().into(), at.column().into(), look(sign)]);
        }
        for it in &map.movers {
            movers.extend([it.at.row().into(), it.at.column().into(), look(it.sign), it.id]);
        }
        Self {
            size: (map.size.rows(), map.size.columns()),
            scale: map.scale,
            looks,
            ground,
            movers,
            legend: map.legend.iter().map(|&(sign, meaning)| (Symbol(sign), meaning)).collect(),
        }
    }
}

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Sign::Gatherer => ["gatherer"].serialize(to),
            Sign::Carrier => ["carrier"].serialize(to),
            Sign::Soldier => ["soldier"].serialize(to),
            Sign::Ruin => ["ruin"].serialize(to),
            Sign::Marcher(way) => ("marcher", way).serialize(to),
            Sign::Trail(freshness) => ("trail", freshness.get()).serialize(to),
            Sign::Food(pieces) => ("food", pieces).serialize(to),
            base => ("base", character(base)).serialize(to),
        }
    }
}
