//! The form in which a [`Map`] is sent to a web page.

use foldhash::HashMap;
use serde::Serialize;

use super::{Map, Sign, Tint};

/// A map. It may have 100,000 signs in each frame, so they are sent as flat lists of numbers,
/// which a browser parses many times faster than objects.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MapData {
    /// Rows and columns.
    size: (u16, u16),
    scale: u16,
    /// Each combination of tint and sign that appears on the map.
    looks: Vec<(Tint, Sign)>,
    /// Three numbers for each fixed sign: its row, its column, and an index into `looks`.
    ground: Vec<u64>,
    /// The same three numbers for each moving sign, followed by its id.
    movers: Vec<u64>,
    legend: Vec<(Sign, &'static str)>,
}

impl From<&Map> for MapData {
    fn from(map: &Map) -> Self {
        let (mut looks, mut indexes) = (Vec::new(), HashMap::default());
        let mut look_index = |(sign, tint): (Sign, Tint)| {
            *indexes.entry((sign, tint)).or_insert_with(|| {
                looks.push((tint, sign));
                looks.len() as u64 - 1
            })
        };
        let (mut ground, mut movers) = (Vec::new(), Vec::new());
        for (at, sign) in map.static_signs() {
            ground.extend([at.row().into(), at.column().into(), look_index(sign)]);
        }
        for mover in &map.movers {
            let (row, column) = (mover.at.row(), mover.at.column());
            movers.extend([row.into(), column.into(), look_index(mover.sign), mover.id]);
        }
        let size = (map.size.rows(), map.size.columns());
        Self { size, scale: map.scale, looks, ground, movers, legend: map.legend.clone() }
    }
}
