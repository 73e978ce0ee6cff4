//! Saves of each released format, with the events that they must go on to give.
//!
//! These files are never rewritten. Later releases may add events and fields, but change none.

use std::fs::read_to_string;

use serde_json::Value;

use crate::support::{Folder, events, feed, files, project};

#[test]
fn every_frozen_save_goes_on_as_it_did() {
    let saves = files(&project("tests/frozen"), ".json");
    assert!(saves.len() >= 4);
    for save in saves {
        let [input, expected] =
            ["input", "events"].map(|kind| read_to_string(save.with_extension(kind)).unwrap());
        let actual =
            feed(Folder::new().command("--events - load").arg(&save), input.as_bytes()).ok();
        let (expected, mut actual) = (events(&expected), events(&actual));
        actual.retain(|event| expected.iter().any(|old| old["event"] == event["event"]));
        assert_eq!(actual.len(), expected.len(), "{}", save.display());
        for (actual, expected) in actual.iter().zip(&expected) {
            let Value::Object(fields) = expected else { panic!() };
            assert!(
                fields.iter().all(|(name, value)| actual[name] == *value),
                "{actual} should hold {expected}"
            );
        }
    }
}

#[test]
fn version_1_has_every_kind_of_room_perk_queen_and_command() {
    let all: String = files(&project("tests/frozen/v1"), ".json")
        .iter()
        .map(|save| read_to_string(save).unwrap())
        .collect();
    let tags = "ants.armour ants.blade ants.boots ants.charm ants.fury ants.girth ants.ram ants.sting ants.plain \
        ants.armoury ants.larder ants.workshop ants.balanced ants.industrious ants.warlike knight.turn knight.walk \
        knight.strike F A S B given generated warriors.warrior warriors.battle weapon";
    for tag in tags.split(' ') {
        assert!(all.contains(&format!("\"{tag}\"")), "{tag}");
    }
}
