//! When a session saves, independently of the storage.

use super::*;

fn names(fixture: &Fixture) -> Vec<&str> {
    fixture.storage.files.keys().map(|path| path.to_str().unwrap()).collect()
}

#[test]
fn a_changed_world_is_autosaved_at_the_close_and_continued() {
    let mut fixture = Fixture::new();
    fixture.after(&[ENDLESS, "run 3"]).session.close();
    let player = fixture.after(&["continue"]);
    assert_eq!(player.status(), "cycle 3, 4 hills left");
    player.session.close();
    assert_eq!(names(&fixture), ["autosave.json"]);
}

#[test]
fn an_unsaved_game_is_not_replaced_and_is_finally_saved_to_a_spare_location() {
    let mut fixture = Fixture::new();
    fixture.storage.is_full = true;
    let mut player = fixture.after(&[ENDLESS, "run 3", "menu"]);
    let emitted = player.type_lines(&["new ants --hills 2"]);
    assert!(emitted.errors()[0].contains("the game in progress was not replaced"));
    assert_eq!((&*player.prompt(), &*player.status()), ("menu>", "cycle 3, 4 hills left"));
    player.session.close();
    assert_eq!(names(&fixture), ["spare"]);
}

#[test]
fn the_menu_and_the_autosave_say_where_the_other_games_are() {
    let mut fixture = Fixture::new();
    fixture.after(&[ENDLESS, "run 3", "menu", "warriors", "Warrior A 1"]).session.close();
    fixture.after(&["knight", "", "", "L"]).session.close();
    assert_eq!(
        Emitted(fixture.events.take()).said()[1],
        "'load autosave-1' has ants (cycle 3, 4 hills left), warriors (1 warrior)."
    );
    let emitted = fixture.open(Startup::Menu).type_lines(&[]);
    let rows: Vec<_> = emitted.texts("shell::picture")[0].lines().skip(6).take(5).collect();
    let expected = [
        "  continue            resume the autosave",
        "                        knight (playing on 3x5, 0 spent)",
        "  load autosave-1     resume an earlier game",
        "                        ants (cycle 3, 4 hills left)",
        "                        warriors (1 warrior)",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn the_list_of_saves_skims_after_its_time_limit_and_shows_the_same_contents() {
    let mut fixture = Fixture::new();
    fixture.host.tick = std::time::Duration::from_millis(200);
    let games = [
        "ants --seed 7",
        "run 20",
        "menu",
        "warriors",
        "Warrior A 1",
        "menu",
        "knight",
        "",
        "",
        "X",
    ];
    let emitted = fixture.after(&games).type_lines(&["save a", "save b", "saves"]);
    let list = emitted.texts("shell::picture")[0];
    let contents = "today  ants (cycle 20, 3 hills left), knight (ended on 3x5, 0 spent), warriors (1 warrior)\n";
    assert_eq!(list.matches(contents).count(), 2, "{list}");
    assert!(list.ends_with("1 save had only a quick check; 'load' checks a save fully."), "{list}");
}

#[test]
fn save_without_a_name_uses_the_loaded_file_unless_the_autosaves_have_moved() {
    for (name, saved) in [("a", "Saved to a.json"), ("autosave", "Saved to quicksave.json")] {
        let mut fixture = Fixture::new();
        fixture.after(&[ENDLESS, "run 2", "save a"]).session.close();
        let mut player = fixture.after(&[ENDLESS, "run 1"]);
        let emitted = player.type_lines(&[&format!("load {name}"), "save"]);
        let autosaved = "Autosaved to autosave.json; 'continue' at the main menu resumes it.";
        assert_eq!([emitted.said()[0], emitted.said().last().unwrap()], [autosaved, saved]);
    }
}
