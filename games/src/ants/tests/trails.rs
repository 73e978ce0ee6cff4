//! Helpers for testing the trails rules on a small meadow, with queens whose orders are fixed.

mod economy;
mod land;
mod loading;
mod parties;
mod queens;
mod states;
mod war;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Position;

use super::*;
use crate::ants::{Orders, Report, Temperament};

/// A queen whose orders are set by the test.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ScriptedQueen {
    breeds: [u16; 2],
    keeps: Option<u32>,
    marches: bool,
    leaves: usize,
    /// Orders that replace the usual ones for one cycle.
    once: Option<Orders>,
}

#[typetag::serde(name = "test.puppet")]
impl Temperament for ScriptedQueen {
    fn name(&self) -> &'static str {
        "puppet"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        let orders = Orders::breed(self.breeds[0], self.breeds[1]).leaving(self.leaves);
        let orders = orders.march_if(self.marches, report.nearest());
        self.once.take().unwrap_or(self.keeps.map_or(orders, |food| orders.keep(food)))
    }
}

const HOME: [u8; 2] = [3, 3];
const RIVAL: [u8; 2] = [13, 13];

/// Creates an empty 15x15 meadow with only the given ants. Both hills have 50 food, and neither
/// breeds.
fn field(seed: u64, settings: &[(&'static str, &str)], ants: [&[Value]; 2]) -> Bench {
    let usual = [("rules", "trails"), ("size", "15x15"), ("hills", "2"), ("food", "0")];
    let mut bench = farm(seed, &[&usual, settings].concat());
    bench.edit(|saved| {
        saved["meadow"]["food"] = json!([]);
        for (index, site) in [HOME, RIVAL].into_iter().enumerate() {
            place(saved, index, site, ants[index]);
            saved["hills"][index]["food"] = json!(50);
            saved["hills"][index]["temperament"] = json!({"test.puppet": {"keeps": 1000}});
        }
    });
    bench
}

fn searching(at: [u8; 2], heading: &str) -> Value {
    with(forager(at), "state", json!({"searching": {"heading": heading}}))
}

fn following(at: [u8; 2]) -> Value {
    with(forager(at), "state", json!({"following": null}))
}

fn carrying(at: [u8; 2]) -> Value {
    with(laden(at), "state", json!({"carrying": null}))
}

fn guard(at: [u8; 2]) -> Value {
    with(warrior(at, &[]), "state", json!({"guarding": null}))
}

fn marching(at: [u8; 2], goal: [u8; 2]) -> Value {
    with(warrior(at, &[]), "state", json!({"marching": {"goal": goal, "ahead": 0}}))
}

fn cell([row, column]: [u8; 2]) -> Position {
    Position::new(u16::from(row) - 1, u16::from(column) - 1)
}

impl Bench {
    fn edit(&mut self, edit: impl FnOnce(&mut Value)) {
        self.reload(edit).unwrap();
        self.events.take();
    }

    /// Sets the orders of the first hill's queen.
    fn order(&mut self, orders: Value) {
        self.edit(|saved| saved["hills"][0]["temperament"]["test.puppet"] = orders);
    }

    fn cycles(&mut self, count: usize) -> Vec<Record> {
        (0..count).flat_map(|_| self.cycle()).collect()
    }
}

/// Returns each change of state, such as `searching>following`.
fn changes(events: &[Record]) -> Vec<String> {
    let each = named(events, "changed").into_iter();
    each.map(|event| format!("{}>{}", text_field(event, "from"), text_field(event, "to"))).collect()
}

/// Returns the cells that `ant` stepped to.
fn path(events: &[Record], ant: u64) -> Vec<[u8; 2]> {
    let moves = named(events, "moved").into_iter().filter(|event| number(event, "ant") == ant);
    moves.map(|event| event.field("at").unwrap()).collect()
}
