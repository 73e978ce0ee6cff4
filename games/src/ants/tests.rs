//! Tests of the ant farm, on small farms that are set up by hand or played from a seed.

mod decorator;
mod encounters;
mod hills;
mod loading;
mod menu;
mod mirror;
mod trails;

use serde_json::{Value, json};
use tiltyard_patterns::Game;
use tiltyard_patterns::observer::Record;

use super::events::Cycle;
use super::model::farm::Farm;
use super::rules::classic::Classic;
use super::rules::movement;
use super::setup::start;
use crate::Ants;
use crate::fixtures::Workbench;

type Bench = Workbench<Farm>;

fn farm(seed: u64, settings: &[(&'static str, &str)]) -> Bench {
    Workbench::start(&[&Ants], start, seed, settings).unwrap()
}

/// Creates a 9x9 farm without food, with hill 1 at (1,1), hill 2 at (9,9), and only the given ants.
fn farm_with_ants(seed: u64, settings: &[(&'static str, &str)], ants: [&[Value]; 2]) -> Bench {
    let mut bench = farm(
        seed,
        &[&[("size", "9x9"), ("hills", "2"), ("food", "0"), ("max-ants", "40")], settings].concat(),
    );
    let edit = |saved: &mut Value| {
        for (index, corner) in [(0, 1), (1, 9)] {
            place(saved, index, [corner, corner], ants[index]);
            saved["hills"][index]["food"] = json!(0);
            saved["hills"][index]["temperament"] = json!({"ants.balanced": null});
        }
    };
    bench.reload(edit).unwrap();
    bench.events.take();
    bench
}

/// Moves a saved hill to `site` and replaces its ants. Their ids start at 101 for the first hill,
/// 201 for the second, and so on.
fn place(saved: &mut Value, index: usize, site: [u8; 2], ants: &[Value]) {
    saved["last_ant"] = json!(ants.len().max(800) + 200);
    let hill = &mut saved["hills"][index];
    hill["site"] = json!(site);
    for (caste, list) in ["foragers", "warriors", "workers"].into_iter().enumerate() {
        let ants =
            ants.iter().zip(100 * (index + 1) + 1..).filter(|(ant, _)| ant["caste"] == caste);
        hill[list] = ants.map(|(ant, id)| with(ant.clone(), "id", json!(id))).collect();
    }
}

fn with(mut ant: Value, field: &str, value: Value) -> Value {
    ant[field] = value;
    ant
}

fn forager(at: [u8; 2]) -> Value {
    json!({"caste": 0, "at": at, "laden": false})
}

fn laden(at: [u8; 2]) -> Value {
    with(forager(at), "laden", json!(true))
}

/// Returns a saved warrior with these `perks`, outermost first.
fn warrior(at: [u8; 2], perks: &[&str]) -> Value {
    let wrap = |inner, perk: &&str| json!({format!("ants.{perk}"): {"inner": inner}});
    json!({"caste": 1, "at": at, "wins": 0, "fighter": perks.iter().rev().fold(json!({"ants.plain": null}), wrap)})
}

fn worker() -> Value {
    json!({"caste": 2})
}

impl Bench {
    /// Runs one cycle and returns the farm's events.
    fn cycle(&mut self) -> Vec<Record> {
        self.events.take();
        self.with(Game::step);
        self.events.take().into_iter().filter(|event| event.name().starts_with("ants::")).collect()
    }

    /// Moves only the first hill's ants, so that the second hill's ants stay where the test put
    /// them.
    fn first_hill_moves(&mut self) -> Vec<Record> {
        self.with(|farm, cx| {
            let second = farm.standing.pop();
            movement::move_ants(&Classic, farm, &mut Cycle::new(farm.cycle, cx));
            farm.standing.extend(second);
        });
        self.events.take().into_iter().filter(|event| event.name().starts_with("ants::")).collect()
    }
}

fn named<'a>(events: &'a [Record], name: &str) -> Vec<&'a Record> {
    events.iter().filter(|event| event.name().strip_prefix("ants::") == Some(name)).collect()
}

fn number(event: &Record, field: &str) -> u64 {
    event.field(field).unwrap()
}

fn text_field(event: &Record, field: &str) -> String {
    event.field(field).unwrap()
}
