//! What the adapter makes of a game's answers: that it is over, a question, and a file to feed.

use tiltyard_patterns::Problem;

use super::*;

#[test]
fn a_game_that_ends_ends_the_session_unless_the_menu_has_been_seen() {
    let mut rig = Rig::new();
    let mut player = rig.launch("knight", None, Afterwards::Play);
    player.types(&["", "", "X"]);
    assert_eq!(player.session.waits_for(), Wait::Nothing);
    let mut player = rig.launch("knight", None, Afterwards::Play);
    player.types(&["", "", "menu", "continue", "X"]);
    assert_eq!(player.prompt(), "menu>");
}

#[test]
fn a_question_is_asked_until_it_is_answered_or_a_word_is_typed() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS, "run"]);
    assert_eq!(player.types(&["many", ""]).errors().len(), 1);
    assert!(player.prompt().starts_with("How many cycles"));
    player.types(&["2", "run", "state"]);
    assert_eq!((&*player.prompt(), &*player.status()), ("ants>", "cycle 2, 4 hills left"));
    player.types(&["run", "rewind"]);
    assert_eq!((&*player.prompt(), &*player.status()), ("ants>", "cycle 1, 4 hills left"));
}

#[test]
fn a_file_is_asked_for_line_by_line_and_each_problem_gets_its_place() {
    let mut rig = Rig::new();
    let mut player = rig.launch("warriors", Some("w.txt"), Afterwards::Stop);
    let lines = [
        FromFile::Line("Warrior Ada 1"),
        FromFile::Skipped(Problem::new("too long")),
        FromFile::Line("Battle Ada Nobody"),
        FromFile::End,
    ];
    for line in lines {
        assert_eq!(player.session.waits_for(), Wait::File(std::path::Path::new("w.txt").into()));
        player.session.take(Input::File(line));
    }
    assert_eq!(
        player.types(&[]).errors(),
        ["w.txt:2: error: too long", "w.txt:3: error: unknown warrior 'Nobody'"]
    );
    assert_eq!((player.session.waits_for(), &*player.status()), (Wait::Nothing, "1 warrior"));
    drop(player);
    assert_eq!(rig.voice.finish(), Status::Failed);
}
