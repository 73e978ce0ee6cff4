//! How the adapter translates a game's results: the end of the game, a question, and a file.

use tiltyard_patterns::Problem;

use super::*;

#[test]
fn a_game_that_ends_ends_the_session_unless_the_menu_has_been_seen() {
    let mut fixture = Fixture::new();
    let mut player = fixture.launch("knight", None, AfterLaunch::Play);
    player.type_lines(&["", "", "X"]);
    assert_eq!(player.session.waits_for(), Wait::Nothing);
    let mut player = fixture.launch("knight", None, AfterLaunch::Play);
    player.type_lines(&["", "", "menu", "continue", "X"]);
    assert_eq!(player.prompt(), "menu>");
}

#[test]
fn a_question_is_asked_until_it_is_answered_or_a_word_is_typed() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS, "run"]);
    assert_eq!(player.type_lines(&["many", ""]).errors().len(), 1);
    assert!(player.prompt().starts_with("How many cycles"));
    player.type_lines(&["2", "run", "state"]);
    assert_eq!((&*player.prompt(), &*player.status()), ("ants>", "cycle 2, 4 hills left"));
    player.type_lines(&["run", "rewind"]);
    assert_eq!((&*player.prompt(), &*player.status()), ("ants>", "cycle 1, 4 hills left"));
}

#[test]
fn a_file_is_read_line_by_line_and_each_problem_has_its_line_number() {
    let mut fixture = Fixture::new();
    let mut player = fixture.launch("warriors", Some("w.txt"), AfterLaunch::Stop);
    let lines = [
        FileInput::Line("Warrior Ada 1"),
        FileInput::Skipped(Problem::new("too long")),
        FileInput::Line("Battle Ada Nobody"),
        FileInput::End,
    ];
    for line in lines {
        assert_eq!(player.session.waits_for(), Wait::File(std::path::Path::new("w.txt").into()));
        player.session.handle_input(Input::File(line));
    }
    assert_eq!(
        player.type_lines(&[]).errors(),
        ["w.txt:2: error: too long", "w.txt:3: error: unknown warrior 'Nobody'"]
    );
    assert_eq!((player.session.waits_for(), &*player.status()), (Wait::Nothing, "1 warrior"));
    drop(player);
    assert_eq!(fixture.output.finish(), ExitStatus::Failed);
}
