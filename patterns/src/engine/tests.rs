//! Tests of a game's default methods, its settings, its snapshots and the world.

use super::*;
use crate::fixtures::{Abacus, Named, abacus, registry};
use crate::memento::{ByteSize, Originator};
use crate::observer::{Bus, Event, Recorder};
use crate::support::dice::Seed;
use crate::support::geometry::Size;
use crate::support::number::number_in;
use crate::support::scene::Scene;
use crate::support::topic::{Level, Topic};

#[derive(serde::Serialize)]
struct Shown(String);

impl Event for Shown {
    const TOPIC: Topic = Topic::new("test::shown", Level::Info);
}

impl std::fmt::Display for Shown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

fn recorded_stage() -> (Environment, Recorder) {
    let mut bus = Bus::new();
    let recorder = Recorder::attach(&mut bus);
    let show =
        |bus: &mut Bus, draw: DrawFn<'_>| bus.emit(|| Shown(draw(Size::new(9, 9)).to_string()));
    (Environment { bus, show, contender: None }, recorder)
}

#[test]
fn the_default_methods_show_the_scene_and_play_file_lines() {
    let (registry, (mut env, recorder), mut game) =
        (registry(), recorded_stage(), Abacus::default());
    let cx = &mut env.context(&registry);
    game.feed(&FileProgress::default().line(" 7 "), cx).unwrap();
    game.enter(cx);
    assert_eq!(recorder.texts("test::shown"), ["total 7"]);
    assert!(game.undo(cx).is_err() && game.redo(cx).is_err() && !game.is_over());
    let game: &dyn Game = &game;
    assert!(game.keys().is_empty() && game.preview("1", Size::new(9, 9)).is_none());
    assert_eq!(game.prompt(), ">");
}

#[test]
fn a_context_provides_the_bus_and_the_extensions() {
    let (registry, (mut env, recorder)) = (registry(), recorded_stage());
    let mut cx = env.context(&registry);
    cx.emit(|| Shown("drawn".into()));
    cx.bus().emit(|| Shown("drawn".into()));
    assert_eq!(recorder.texts("test::shown"), ["drawn", "drawn"]);
    assert_eq!(cx.catalogue::<crate::fixtures::Bead>().iter().count(), 2);
}

#[test]
fn a_file_line_has_its_file_and_number() {
    let reading = FileProgress { file: "a.txt".into(), line: 4, is_batch: true, messages_left: 9 };
    let line = reading.line("x");
    assert_eq!(
        (line.file(), line.number(), line.is_batch(), line.messages_left()),
        ("a.txt", 4, true, 9)
    );
    assert!(!FileProgress::default().line("x").is_batch());
    assert_eq!(reading.line("\tx y ").text(), "x y");
}

#[test]
fn a_setting_falls_back_to_its_default_and_an_error_names_the_flag() {
    let given = [("rods", "4".to_owned()), ("beads", "40".to_owned())].into();
    let files = [("rods", "text".into())].into();
    let values = SettingValues { seed: Seed::new(3), given, files, without: Vec::new() };
    let declared = ["rods", "beads", "frames"].map(|name| Setting::value(name, "N", ""));
    let read = values.read_with(&declared, |setup| {
        let get = |name| setup.get(name, 1, |word| number_in(word, 1..=9));
        assert_eq!((get("rods"), get("frames")), (Ok(4), Ok(1)));
        assert_eq!((setup.has("rods"), setup.has("frames"), setup.seed().get()), (true, false, 3));
        assert_eq!((setup.file("rods"), setup.file("beads")), (Some(("4", "text")), None));
        Ok(get("beads")?)
    });
    assert!(read.unwrap_err().to_string().starts_with("--beads: '40'"));
}

#[test]
fn a_setting_cannot_conflict_with_one_that_does_not_exist() {
    let plugin = Named("a", |r| {
        let kind = abacus("a").setting(Setting::switch("x", "").unless("y"));
        r.add(kind.setting(Setting::switch("y", "").unless("z")));
    });
    let problems = build_registry(&[&plugin]).err().unwrap();
    assert_eq!(
        problems.to_string(),
        "plugin 'a': the flag 'z' is named in `unless`, but is not declared"
    );
}

#[test]
fn the_world_keeps_its_games_sorted_and_tracks_the_active_one() {
    let world_of = |names: &[&'static str]| {
        let (mut world, env) = (World::default(), &mut Environment::silent());
        for name in names {
            let game =
                GameInstance::start(&abacus(name), &SettingValues::default(), &registry(), env);
            world.insert(game.unwrap());
        }
        world
    };
    let active = |world: &World| world.active().unwrap().name.kind;
    let mut world = world_of(&["d", "b", "d"]);
    assert_eq!(active(&world), "d");
    world.merge(world_of(&["c", "b", "a"]));
    world.merge(World::default());
    assert_eq!(active(&world), "a");
    assert!(world.games().map(|game| game.name.kind).eq(["a", "b", "c", "d"]));
    assert!(world.activate(GameName { kind: "c", variant: None }));
    assert!(!world.activate(GameName { kind: "e", variant: None }));
    assert_eq!(active(&world), "c");
}

#[test]
fn cycles_are_a_number_or_all() {
    assert_eq!(["50", "ALL"].map(str::parse), [Ok(Cycles::UpTo(50)), Ok(Cycles::All)]);
    assert!("-1".parse::<Cycles>().unwrap_err().cause().ends_with("or 'all'"));
}

#[test]
fn help_and_outcomes_store_their_arguments() {
    let help = Help::new().entry("N", "adds").notes(Scene::new().line("note"));
    assert_eq!((help.entries.len(), help.notes.to_string()), (1, "note".into()));
    let outcome = Outcome::new().setting("rods", 4).winner(Some("red")).tally("bead", "red", 1, 2);
    let Outcome { settings, winner, tallies, .. } = outcome;
    assert_eq!((settings, winner), (vec![("rods", "4".into())], Some("red".into())));
    assert_eq!(tallies, [Tally { group: "bead", name: "red".into(), tried: 2, won: 1 }]);
}

#[test]
fn a_games_words_come_from_its_help_entries_unless_it_declares_them() {
    let help = || Help::new().entry("2 N, run all", "").entry("go UP", "");
    assert_eq!(help().words, ["run", "all"]);
    assert_eq!(help().words(["go"]).words, ["go"]);
}

#[test]
fn restoring_a_snapshot_returns_a_validated_copy() {
    let (registry, env) = (registry(), &mut Environment::silent());
    let kind = GameKind::all(&registry).next().unwrap();
    let mut abacus = GameInstance::start(kind, &SettingValues::default(), &registry, env).unwrap();
    let mut add_nine =
        |abacus: &mut GameInstance| abacus.with_context(env, |game, cx| game.play("9", cx));
    add_nine(&mut abacus).unwrap();
    let snapshot = abacus.snapshot(99).unwrap();
    assert!(abacus.snapshot(snapshot.bytes()).is_ok());
    assert!(abacus.snapshot(snapshot.bytes() - 1).err().unwrap().cause().contains("the limit"));

    (0..11).for_each(|_| _ = add_nine(&mut abacus));
    let earlier = abacus.restore(&snapshot).unwrap();
    assert_eq!([earlier.game.status(), abacus.game.status()], ["total 9", "total 108"]);
    let invalid = abacus.restore(&abacus.snapshot(99).unwrap());
    assert_eq!(invalid.err().unwrap().to_string(), "total: too high");
}
