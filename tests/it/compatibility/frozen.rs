//! Saves from each release, with the events that they must produce when play continues.
//!
//! These files are never rewritten. Later releases may add events and fields, but not change them.

use std::fs::{self, read_to_string};
use std::path::PathBuf;

use serde_json::Value;
use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins};

use crate::plugins::examples::plugins::dialect::Nobles;
use crate::support::{Folder, events, files, project};

/// The experiment that wrote `table.csv`.
pub const TABLE: &str = "ants --seed 1 --size 8x8 --cycles 60 --runs 3 --vary rules=classic,trails";

/// Returns a sandbox with the example dialect, which one of the saves needs.
pub fn sandbox() -> Sandbox {
    Sandbox::new(App::new().plugin(Builtins).plugin(Nobles)).unwrap()
}

/// Returns the frozen saves. Each has a file of input to continue it with.
pub fn saves() -> Vec<PathBuf> {
    let inputs = files(&project("tests/frozen"), ".input");
    inputs.iter().map(|input| input.with_extension("json")).collect()
}

#[test]
fn every_frozen_save_continues_with_the_same_events() {
    let saves = saves();
    let (built_in, noble) = (Sandbox::new(App::new().plugin(Builtins)).unwrap(), sandbox());
    assert!(saves.len() >= 9);
    for save in saves {
        let [input, expected] =
            ["input", "events"].map(|kind| read_to_string(save.with_extension(kind)).unwrap());
        let sandbox = if save.ends_with("dialect.json") { &noble } else { &built_in };
        fs::copy(&save, sandbox.saves().join("old.json")).unwrap();
        let played = sandbox.pipe("--events - load old", input.as_bytes());
        assert_eq!((played.status(), played.errors()), (0, ""), "{}", save.display());
        let (expected, mut actual) = (events(&expected), events(played.text()));
        actual.retain(|event| expected.iter().any(|old| old["event"] == event["event"]));
        assert_eq!(actual.len(), expected.len(), "{}", save.display());
        for (actual, expected) in actual.iter().zip(&expected) {
            let Value::Object(fields) = expected else { panic!() };
            assert!(
                fields.iter().all(|(name, value)| actual[name] == *value),
                "{actual} should contain {expected}"
            );
        }
    }
}

#[test]
fn the_frozen_saves_have_every_kind_of_room_perk_queen_state_and_command() {
    let all: String = saves().iter().map(|save| read_to_string(save).unwrap()).collect();
    let tags = "ants.armour ants.blade ants.boots ants.charm ants.fury ants.girth ants.ram ants.sting ants.plain \
        ants.armoury ants.larder ants.workshop ants.balanced ants.industrious ants.warlike knight.turn knight.walk \
        knight.strike F A S B given generated warriors.warrior warriors.battle weapon \
        trails scents affairs campaign wounds searching following carrying fleeing guarding marching returning \
        knight.group shelf left dialects nobles.court \
        ants.rung gather travelling advancing holding";
    for tag in tags.split(' ') {
        assert!(all.contains(&format!("\"{tag}\"")), "{tag}");
    }
}

#[test]
fn a_frozen_table_is_resumed_with_its_rows_kept() {
    let (folder, table) =
        (Folder::new(), read_to_string(project("tests/frozen/v1/table.csv")).unwrap());
    folder.write("a.csv", &table);
    folder.run(&format!("{} --csv a.csv --resume", TABLE.replace("--runs 3", "--runs 4")), "").ok();
    let resumed = folder.read("a.csv");
    assert_eq!(resumed.lines().count(), table.lines().count() + 2);
    assert!(table.lines().zip(resumed.lines()).all(|(old, new)| new.starts_with(old)));
}
