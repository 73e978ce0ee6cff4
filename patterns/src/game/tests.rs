//! What a game gets without writing it, and how it reads its settings.

use super::*;
use crate::dice::Seed;
use crate::fixtures::{Abacus, Named, abacus, registry};
use crate::number::number_in;
use crate::observer::Recorder;

#[test]
fn a_game_with_only_the_required_methods_is_shown_and_fed() {
    let (registry, mut bus, mut game) = (registry(), Bus::new(), Abacus::default());
    let recorder = Recorder::attach(&mut bus);
    let cx = &mut context(&mut bus, &registry);
    game.feed(&Reading::default().line(" 7 "), cx).unwrap();
    game.enter(cx);
    assert_eq!(recorder.texts("shell::picture"), ["total 7"]);
    assert!(game.undo(cx).is_err() && game.redo(cx).is_err() && !game.is_over());
    assert!(game.keys().is_empty() && game.preview("1", Size::new(9, 9)).is_none());
    assert_eq!(game.prompt(), ">");
}

#[test]
fn a_context_gives_the_bus_and_the_content() {
    let (registry, mut bus) = (registry(), Bus::new());
    let recorder = Recorder::attach(&mut bus);
    let mut cx = context(&mut bus, &registry);
    let draw = |_| Scene::new().line("drawn");
    cx.emit(|| Picture { draw: &draw });
    cx.bus().emit(|| Picture { draw: &draw });
    assert_eq!(recorder.texts("shell::picture"), ["drawn", "drawn"]);
    assert_eq!(cx.catalogue::<crate::fixtures::Bead>().iter().count(), 2);
    assert_eq!(Picture { draw: &draw }.to_string(), "a picture");
}

#[test]
fn a_file_line_knows_where_it_is() {
    let reading = Reading { file: "a.txt".into(), line: 4, is_batch: true, messages_left: 9 };
    let line = reading.line("x");
    assert_eq!(
        (line.file(), line.number(), line.is_batch(), line.messages_left()),
        ("a.txt", 4, true, 9)
    );
    assert!(!Reading::default().line("x").is_batch());
    assert_eq!(reading.line("\tx y ").text(), "x y");
}

#[test]
fn a_setting_is_given_or_has_its_default_and_a_wrong_one_names_its_flag() {
    let given = [("rods", "4".to_owned()), ("beads", "40".to_owned())].into();
    let values = Values { seed: Seed::new(3), given, files: [("rods", "text".into())].into() };
    let setup = values.setup();
    let get = |name| setup.get(name, 1, |word| number_in(word, 1..=9));
    assert_eq!((get("rods"), get("frames")), (Ok(4), Ok(1)));
    assert!(get("beads").unwrap_err().to_string().starts_with("--beads: '40'"));
    assert_eq!((setup.has("rods"), setup.has("frames"), setup.seed().get()), (true, false, 3));
    assert_eq!((setup.file("rods"), setup.file("beads")), (Some(("4", "text")), None));
}

#[test]
fn a_setting_cannot_yield_to_one_that_does_not_exist() {
    let plugin = Named("a", |r| {
        let kind = abacus("a").setting(Setting::switch("x", "").unless("y"));
        r.add(kind.setting(Setting::switch("y", "").unless("z")));
    });
    let problems = crate::plugin::freeze(&[&plugin]).err().unwrap();
    assert_eq!(problems.to_string(), "plugin 'a': the flag 'z' is not one of the game's");
}

#[test]
fn cycles_are_a_number_or_all() {
    assert_eq!(["50", "ALL"].map(str::parse), [Ok(Cycles::UpTo(50)), Ok(Cycles::All)]);
    assert!("-1".parse::<Cycles>().unwrap_err().cause().ends_with("or 'all'"));
}

#[test]
fn help_and_outcomes_keep_what_they_are_given() {
    let help = HelpSpec::from(Help::new().entry("N", "adds").notes(Scene::new().line("note")));
    assert_eq!((help.entries.len(), help.notes.to_string()), (1, "note".into()));
    let outcome = Outcome::new().setting("rods", 4).winner(Some("red")).tally("bead", "red", 1, 2);
    let OutcomeSpec { settings, winner, tallies } = outcome.into();
    assert_eq!((settings, winner), (vec![("rods", "4".into())], Some("red".into())));
    assert_eq!(tallies, [Tally { group: "bead", name: "red".into(), tried: 2, won: 1 }]);
}
