//! Tests of the registry.

use super::*;
use crate::engine::{Game, GameKind, ObserverKind, Setting, build_registry};
use crate::fixtures::{Abacus, Bead, Named, abacus, registry};
use crate::observer::{Bus, Notice, Observer, Recorder};
use crate::support::topic::Topic;

fn conflicts(first: fn(&mut Registrar), second: fn(&mut Registrar)) -> String {
    let registry_or_error = build_registry(&[&Named("first", first), &Named("second", second)]);
    registry_or_error.err().map(|problems| problems.to_string()).unwrap_or_default()
}

#[test]
fn the_order_of_plugins_does_not_matter() {
    let a = Named("a", |r| _ = r.add(Bead("red")));
    let b = Named("b", |r| _ = r.add(Bead("white")).add(Bead("blue")));
    for plugins in [[&a as &dyn Plugin, &b], [&b, &a]] {
        let registry = build_registry(&plugins).unwrap();
        assert!(registry.catalogue::<Bead>().iter().map(Bead::name).eq(["blue", "red", "white"]));
    }
}

#[test]
fn a_name_conflict_names_both_plugins() {
    assert_eq!(
        conflicts(|r| _ = r.add(Bead("red")), |r| _ = r.add(Bead("Red"))),
        "plugins 'first' and 'second' both claim the bead 'red'"
    );
}

#[test]
fn a_plugin_can_conflict_with_itself() {
    assert_eq!(
        conflicts(|r| _ = r.add(Bead("red")).add(Bead("red")), |_| ()),
        "plugin 'first' claims the bead 'red' twice"
    );
}

#[test]
fn an_included_plugin_keeps_its_own_name() {
    let bundle = Named("bundle", |r| _ = r.include(crate::fixtures::COUNTING));
    assert!(
        build_registry(&[&bundle]).unwrap().entries().iter().map(|e| e.plugin).eq(["counting"; 3])
    );
}

#[test]
fn a_plugin_cannot_be_added_twice() {
    let twice = build_registry(&[&Named("a", |_| ()), &Named("a", |_| ())]);
    assert!(twice.err().unwrap().to_string().contains("the plugin name 'a'"));
}

#[test]
fn a_word_reserved_for_all_games_conflicts_with_one_in_any_game() {
    let in_chess = |r: &mut Registrar| _ = r.reserve(Claim::word("quit").within(Some("chess")));
    assert!(
        conflicts(|r| _ = r.reserve(Claim::word("quit")), in_chess).contains("the word 'quit'")
    );
    assert_eq!(conflicts(|r| _ = r.reserve(Claim::word("quit").within(Some("go"))), in_chess), "");
    assert_ne!(conflicts(in_chess, in_chess), "");
    assert_eq!(conflicts(|r| _ = r.add(Bead("quit")), |r| _ = r.reserve(Claim::word("quit"))), "");
}

#[test]
fn two_games_cannot_share_a_save_tag() {
    assert_eq!(
        conflicts(|r| _ = r.add(abacus("a")), |r| _ = r.add(abacus("b"))),
        "plugins 'first' and 'second' both claim the save tag 'test.abacus'"
    );
}

#[test]
fn a_game_claims_its_command_and_its_flags() {
    let taken = |r: &mut Registrar| {
        r.reserve(Claim::name("command", "load")).reserve(Claim::name("flag", "seed"));
    };
    let problems =
        conflicts(taken, |r| _ = r.add(abacus("load").setting(Setting::switch("seed", ""))));
    assert!(problems.contains("the command 'load'") && problems.contains("the flag 'seed'"));
}

#[test]
fn invalid_claims_stop_start_up() {
    for name in
        [|r: &mut Registrar| _ = r.add(Bead("a b")), |r: &mut Registrar| _ = r.add(Bead("-a"))]
    {
        assert!(conflicts(name, |_| ()).contains("is not one word"));
    }
    assert_eq!(conflicts(|r| _ = r.add(Bead("a-b_2")), |_| ()), "");
    assert!(conflicts(|r| _ = r.reserve(Claim::save_tag(&3)), |_| ()).contains("has no tag"));
    let never_starts = |r: &mut Registrar| {
        r.add(GameKind::new("x", "", |_, _| {
            Err::<Abacus, _>(crate::support::Problem::new("no").into())
        }));
    };
    assert!(
        conflicts(never_starts, |_| ()).contains("does not start with its default settings: no")
    );
    let sample: &dyn Game = &Abacus::default();
    assert!(format!("{:?}", Claim::save_tag(sample)).contains("test.abacus"));
}

#[test]
fn an_entry_has_its_extensions_name_and_help() {
    let observer =
        |r: &mut Registrar| _ = r.add(ObserverKind::new("mute", "sees nothing", || Mute));
    let registry = build_registry(&[&Named("a", observer), &crate::fixtures::COUNTING]).unwrap();
    let lines = registry.entries().iter().map(|entry| format!("{}: {}", entry.name, entry.about));
    assert!(lines.eq(["abacus: counts", "mute: sees nothing", "blue: a bead", "red: a bead"]));
}

struct Mute;

impl Observer for Mute {
    fn wants(&self, _: Topic) -> bool {
        false
    }

    fn notify(&mut self, _: Notice<'_>) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn the_xray_shows_where_each_plugin_registered() {
    let mut bus = Bus::new();
    let recorder = Recorder::attach(&mut bus);
    registry().xray(&mut bus);
    let lines = recorder.texts("pattern::plugin");
    let expected = [
        "Registry -> Named.register() {name: counting}",
        "  adds game: abacus",
        "  adds bead: red, blue",
        "Named.register returns (it added 1 game, 2 beads)",
    ];
    assert_eq!(lines.len(), expected.len());
    for (line, text) in lines.iter().zip(expected) {
        assert!(line.contains(text) && line.contains("fixtures.rs:"), "{line}");
    }
}
