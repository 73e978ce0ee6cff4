//! When a session saves, whatever it saves to.

use super::*;

fn names(rig: &Rig) -> Vec<&str> {
    rig.storage.files.keys().map(|path| path.to_str().unwrap()).collect()
}

#[test]
fn a_changed_world_is_autosaved_at_the_close_and_continued() {
    let mut rig = Rig::new();
    rig.after(&[ENDLESS, "run 3"]).session.close();
    let player = rig.after(&["continue"]);
    assert_eq!(player.status(), "cycle 3, 4 hills left");
    player.session.close();
    assert_eq!(names(&rig), ["autosave.json"]);
}

#[test]
fn a_game_that_cannot_be_kept_is_not_replaced_and_goes_to_a_spare_slot_in_the_end() {
    let mut rig = Rig::new();
    rig.storage.is_full = true;
    let mut player = rig.after(&[ENDLESS, "run 3", "menu"]);
    let told = player.types(&["new ants --hills 2"]);
    assert!(told.errors()[0].contains("the game in progress stays"));
    assert_eq!((&*player.prompt(), &*player.status()), ("menu>", "cycle 3, 4 hills left"));
    player.session.close();
    assert_eq!(names(&rig), ["spare"]);
}

#[test]
fn the_menu_and_the_autosave_say_where_the_other_games_are() {
    let mut rig = Rig::new();
    rig.after(&[ENDLESS, "run 3", "menu", "warriors", "Warrior A 1"]).session.close();
    rig.after(&["knight", "", "", "L"]).session.close();
    assert_eq!(
        Told(rig.events.take()).said()[1],
        "'load autosave-1' has ants (cycle 3, 4 hills left), warriors (1 warrior)."
    );
    let told = rig.open(Opening::Menu).types(&[]);
    let rows: Vec<_> = told.texts("shell::picture")[0].lines().skip(6).take(5).collect();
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
fn once_loading_saves_has_taken_a_while_the_list_skims_the_rest_to_the_same_contents() {
    let mut rig = Rig::new();
    rig.host.tick = std::time::Duration::from_millis(200);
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
    let told = rig.after(&games).types(&["save a", "save b", "saves"]);
    let list = told.texts("shell::picture")[0];
    let contents = "today  ants (cycle 20, 3 hills left), knight (ended on 3x5, 0 spent), warriors (1 warrior)\n";
    assert_eq!(list.matches(contents).count(), 2, "{list}");
    assert!(list.ends_with("1 save got only a glance; 'load' checks all of one."), "{list}");
}

#[test]
fn a_bare_save_goes_to_what_was_loaded_unless_the_autosaves_have_moved_under_it() {
    for (name, saved) in [("a", "Saved to a.json"), ("autosave", "Saved to quicksave.json")] {
        let mut rig = Rig::new();
        rig.after(&[ENDLESS, "run 2", "save a"]).session.close();
        let mut player = rig.after(&[ENDLESS, "run 1"]);
        let told = player.types(&[&format!("load {name}"), "save"]);
        let autosaved = "Autosaved to autosave.json; 'continue' at the main menu resumes it.";
        assert_eq!([told.said()[0], told.said().last().unwrap()], [autosaved, saved]);
    }
}
