//! When a session saves, whatever it saves to.

use super::*;

fn names(rig: &Rig) -> Vec<&str> {
    rig.storage.files.keys().map(|path| path.to_str().unwrap()).collect()
}

#[test]
fn a_changed_world_is_autosaved_at_the_close_and_continued() {
    let mut rig = Rig::new();
    rig.after(&[ENDLESS, "run 3"]).session.close(None);
    let player = rig.after(&["continue"]);
    assert_eq!(player.status(), "cycle 3, 4 hills left");
    player.session.close(Some(&Slot::at("last")));
    assert_eq!(names(&rig), ["autosave.json", "last"]);
}

#[test]
fn a_game_that_cannot_be_kept_is_not_replaced_and_goes_to_a_spare_slot_in_the_end() {
    let mut rig = Rig::new();
    rig.storage.is_full = true;
    let mut player = rig.after(&[ENDLESS, "run 3", "menu"]);
    let told = player.types(&["new ants --hills 2"]);
    assert!(told.errors()[0].contains("the game in progress stays"));
    assert_eq!((&*player.prompt(), &*player.status()), ("menu>", "cycle 3, 4 hills left"));
    player.session.close(None);
    assert_eq!(names(&rig), ["spare"]);
}
