//! Tests of saving and loading.

use super::*;
use crate::engine::{Environment, GameInstance, GameKind, SettingValues, World, build_registry};
use crate::fixtures::{Bead, COUNTING, Named, registry};
use crate::plugin::Registry;

const SAVED: &str = concat!(
    r#"{"format":"tiltyard","version":1,"plugins":["counting"],"active":"abacus","games":{"abacus":"#,
    r#"{"content":{"bead":["blue","red"]},"state":{"test.abacus":{"total":7}}}}}"#,
    "\n"
);

const GREEN: Named = Named("green", |r| _ = r.add(Bead("green")));

fn played(registry: &Registry) -> World {
    let (mut world, mut stage) = (World::default(), Environment::silent());
    let kind = GameKind::all(registry).next().unwrap();
    world.insert(
        GameInstance::start(kind, &SettingValues::default(), registry, &mut stage).unwrap(),
    );
    world.active_mut().unwrap().with_context(&mut stage, |game, cx| game.play("7", cx)).unwrap();
    world
}

fn json(world: &World, registry: &Registry) -> String {
    let mut bytes = Vec::new();
    write(world, registry, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn load_error(json: &str) -> String {
    read(json.as_bytes(), &registry()).err().unwrap().to_string()
}

#[test]
fn a_loaded_world_equals_the_saved_one() {
    let registry = registry();
    assert_eq!(json(&played(&registry), &registry), SAVED);
    let world = read(SAVED.as_bytes(), &registry).unwrap().0;
    assert_eq!(
        (world.status(), json(&world, &registry)),
        ("abacus (total 7)".into(), SAVED.into())
    );
}

#[test]
fn an_empty_world_needs_no_plugin() {
    let saved = json(&World::default(), &registry());
    assert_eq!(read(saved.as_bytes(), &Registry::default()).unwrap().0.status(), "no game");
}

#[test]
fn a_missing_plugin_is_named() {
    let with_green = build_registry(&[&COUNTING, &GREEN]).unwrap();
    let saved = json(&played(&with_green), &with_green);
    assert_eq!(load_error(&saved), "needs the plugin 'green', which this program does not have");
}

#[test]
fn a_new_plugin_does_not_change_an_old_save() {
    let with_green = build_registry(&[&COUNTING, &GREEN]).unwrap();
    let world = read(SAVED.as_bytes(), &with_green).unwrap().0;
    assert_eq!(json(&world, &with_green), SAVED);
    assert_eq!(unused_plugins(&world, &with_green), ["green"].into());
}

#[test]
fn an_invalid_save_is_rejected_with_a_path_and_a_cause() {
    for (from, to, expected) in [
        (":1,\"plugins\":[\"counting\"]", ":2,\"plugins\":{}", "written by a newer Tiltyard"),
        (":1,", ":0,", "damaged: version: "),
        (":1,", ":\"1\",", "damaged: version: invalid type"),
        ("[\"counting\"]", "3", "damaged: plugins: invalid type"),
        ("tiltyard", "other", "not a Tiltyard save"),
        (":7", ":-7", "damaged: games.abacus.state.test.abacus.total: invalid value"),
        (":7", ":700", "damaged: games.abacus.state.total: too high"),
        (
            "\"red\"",
            "\"pink\"",
            "damaged: games.abacus.content.bead: no plugin has registered 'pink'",
        ),
        ("\"bead\"", "\"rod\"", "damaged: games.abacus.content.rod: "),
        (":\"abacus\"", ":\"chess\"", "damaged: active: "),
        (":\"abacus\"", ":null", "damaged: active: "),
        ("{\"abacus\"", "{\"chess\"", "damaged: games.chess: unknown game"),
        ("{\"abacus\"", "{\"Abacus\"", "damaged: games.Abacus.state: must be under 'abacus'"),
        ("}}}}}", "}}}},}", "damaged: trailing comma"),
        ("}}}}}", "}}}}} x", "damaged: trailing characters"),
    ] {
        let load_error = load_error(&SAVED.replace(from, to));
        assert!(load_error.starts_with(expected), "{to}: {load_error}");
    }
    assert_eq!(load_error("{\"name\":3}"), "not a Tiltyard save");
    assert_eq!(load_error("notes"), "not a Tiltyard save");
    assert_eq!(load_error(&SAVED[..90]), "damaged: the file ends unexpectedly after 90 bytes");
    assert!(
        load_error(&SAVED.replace("\"games\"", "\"g\""))
            .starts_with("damaged: missing field `games`")
    );
}

#[test]
fn a_truncated_or_reformatted_save_is_recognized() {
    assert!(is_save(&SAVED.as_bytes()[..40]) && is_save(br#"{ "a": 1, "format": "tiltyard" }"#));
    assert!(!is_save(br#"{"format":"other"}"#) && !is_save(b"notes"));
}

#[test]
fn unknown_keys_are_reported_with_their_paths() {
    let edited = SAVED
        .replace("\"total\"", "\"totl\":[1],\"total\"")
        .replace("\"active\"", "\"x\":0,\"active\"");
    let (world, unknown_keys) = read(edited.as_bytes(), &registry()).unwrap();
    assert_eq!(unknown_keys, ["x", "games.abacus.state.test.abacus.totl"]);
    assert_eq!(json(&world, &registry()), SAVED);
}

#[test]
fn a_summary_names_the_games_and_checks_only_the_outer_structure() {
    let skimmed =
        |json: &str| summarise(json.as_bytes(), &registry()).map(|contents| contents.to_string());
    assert_eq!(skimmed(&SAVED.replace(":7", ":700")).unwrap(), "abacus");
    assert!(matches!(skimmed(&SAVED.replace(":1,", ":2,")), Err(LoadError::Newer(2))));
    assert!(matches!(skimmed(&SAVED[..90]), Err(LoadError::Damaged(_))));
}
