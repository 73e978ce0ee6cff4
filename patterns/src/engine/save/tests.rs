//! What saving and loading promise.

use super::*;
use crate::engine::{GameKind, InPlay, Stage, Values, World, assemble};
use crate::fixtures::{Bead, COUNTING, Named, registry};
use crate::plugin::Registry;

const SAVED: &str = concat!(
    r#"{"format":"tiltyard","version":1,"plugins":["counting"],"active":"abacus","games":{"abacus":"#,
    r#"{"content":{"bead":["blue","red"]},"state":{"test.abacus":{"total":7}}}}}"#,
    "\n"
);

const GREEN: Named = Named("green", |r| _ = r.add(Bead("green")));

fn played(registry: &Registry) -> World {
    let (mut world, mut stage) = (World::default(), Stage::unseen());
    let kind = GameKind::all(registry).next().unwrap();
    world.insert(InPlay::start(kind, &Values::default(), registry, &mut stage).unwrap());
    world.active_mut().unwrap().with(&mut stage, |game, cx| game.play("7", cx)).unwrap();
    world
}

fn json(world: &World, registry: &Registry) -> String {
    let mut bytes = Vec::new();
    write(world, registry, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn refusal(json: &str) -> String {
    read(json.as_bytes(), &registry()).err().unwrap().to_string()
}

#[test]
fn a_world_comes_back_as_it_was_saved() {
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
    let richer = assemble(&[&COUNTING, &GREEN]).unwrap();
    let saved = json(&played(&richer), &richer);
    assert_eq!(refusal(&saved), "needs the plugin 'green', which this program does not have");
}

#[test]
fn a_new_plugin_does_not_change_an_old_save() {
    let richer = assemble(&[&COUNTING, &GREEN]).unwrap();
    let world = read(SAVED.as_bytes(), &richer).unwrap().0;
    assert_eq!(json(&world, &richer), SAVED);
    assert_eq!(unused_plugins(&world, &richer), ["green"].into());
}

#[test]
fn a_bad_save_is_refused_with_its_place_and_cause() {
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
        let refusal = refusal(&SAVED.replace(from, to));
        assert!(refusal.starts_with(expected), "{to}: {refusal}");
    }
    assert_eq!(refusal("{\"name\":3}"), "not a Tiltyard save");
    assert_eq!(refusal("notes"), "not a Tiltyard save");
    assert_eq!(refusal(&SAVED[..90]), "damaged: it is cut short after 90 bytes");
    assert!(
        refusal(&SAVED.replace("\"games\"", "\"g\"")).starts_with("damaged: missing field `games`")
    );
}

#[test]
fn a_save_is_known_even_when_cut_short_or_reformatted() {
    assert!(is_save(&SAVED.as_bytes()[..40]) && is_save(br#"{ "a": 1, "format": "tiltyard" }"#));
    assert!(!is_save(br#"{"format":"other"}"#) && !is_save(b"notes"));
}

#[test]
fn a_key_that_means_nothing_is_given_with_its_place() {
    let edited = SAVED
        .replace("\"total\"", "\"totl\":[1],\"total\"")
        .replace("\"active\"", "\"x\":0,\"active\"");
    let (world, strays) = read(edited.as_bytes(), &registry()).unwrap();
    assert_eq!(strays, ["x", "games.abacus.state.test.abacus.totl"]);
    assert_eq!(json(&world, &registry()), SAVED);
}

#[test]
fn a_skim_names_the_games_and_refuses_what_a_load_would_at_a_glance() {
    let skimmed =
        |json: &str| skim(json.as_bytes(), &registry()).map(|contents| contents.to_string());
    assert_eq!(skimmed(&SAVED.replace(":7", ":700")).unwrap(), "abacus");
    assert!(matches!(skimmed(&SAVED.replace(":1,", ":2,")), Err(LoadError::Newer(2))));
    assert!(matches!(skimmed(&SAVED[..90]), Err(LoadError::Damaged(_))));
}
