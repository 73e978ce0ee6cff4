//! What each mode waits for, and which mode follows it.

use tiltyard_patterns::Cycles;

use super::*;

fn watched(player: &Player<'_>) -> ScreenState {
    match player.session.waits_for() {
        Wait::Screen(watched) => watched,
        other => panic!("unexpected wait: {other:?}"),
    }
}

#[test]
fn the_menu_leads_through_the_questions_to_a_prompt_with_the_hosts_seed() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&["knight"]);
    assert!(player.prompt().ends_with("[3x5]:"));
    assert_eq!(
        player.type_lines(&["2x2"]).errors(),
        ["error: '2x2' is not a size from 3x5 to 10x15 (rows x columns)"]
    );
    let emitted = player.type_lines(&["4x6", ""]);
    assert_eq!(
        emitted.texts("knight::started"),
        ["The knight sets out. Difficulty: easy. Seed: 41"]
    );
    assert_eq!(
        (&*player.prompt(), &*player.status()),
        ("Make your move:", "playing on 4x6, 0 spent")
    );
}

#[test]
fn a_run_takes_one_tick_for_each_cycle_and_stops_between_two() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS]);
    player.send(Input::Line("run 5"));
    for cycles in 0..3 {
        assert_eq!(
            player.session.waits_for(),
            Wait::Tick(Some(Progress { cycles, total: Some(5) }))
        );
        player.send(Input::Line("quit"));
        player.send(Input::Tick);
    }
    let emitted = player.send(Input::Interrupt);
    assert_eq!(emitted.said(), ["Stopped by Ctrl-C after 3 cycles; the game has not ended."]);
    assert_eq!((&*player.prompt(), &*player.status()), ("ants>", "cycle 3, 4 hills left"));
}

#[test]
fn a_batch_runs_summarises_and_ends_with_no_snapshot_taken() {
    let mut fixture = Fixture::new();
    let mut player = fixture.launch("ants", None, AfterLaunch::Run(Cycles::UpTo(4)));
    player.finish_ticks();
    let emitted = player.type_lines(&[]);
    assert!(emitted.texts("ants::summary")[0].contains("Cycles run: 4"));
    assert_eq!(
        (player.session.waits_for(), emitted.texts("pattern::memento")),
        (Wait::Nothing, vec![])
    );
    drop(player);
    assert_eq!(
        host::Host::now(&fixture.host),
        std::time::Duration::ZERO,
        "the clock was never read"
    );
}

#[test]
fn a_watched_game_takes_lines_in_the_middle_of_a_typed_run() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS, "watch", "run"]);
    assert!(
        watched(&player).question.is_some()
            && player.session.output().display_options().is_full_screen
    );
    player.type_lines(&["save", "3", "inspect"]);
    player.send(Input::Interrupt);
    player.send(Input::Tick);
    assert_eq!(player.type_lines(&["save"]).said(), ["Saved to quicksave.json"]);
    assert_eq!(watched(&player), ScreenState { cycle: 1, cycles_left: Some(2), question: None });
    (0..3).for_each(|_| _ = player.send(Input::Tick));
    assert_eq!(watched(&player), ScreenState { cycle: 4, ..ScreenState::default() });

    assert_eq!(player.type_lines(&["run 9", "load"]).texts("shell::opened").len(), 1);
    assert_eq!(watched(&player), ScreenState::default());
    player.send(Input::Leave);
    assert!(
        player.prompt() == "ants>" && !player.session.output().display_options().is_full_screen
    );
}

#[test]
fn help_offers_the_full_screen_only_outside_it() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS]);
    let mut offers =
        |lines| player.type_lines(lines).texts("shell::picture").concat().contains("watch");
    assert_eq!([offers(&["help"]), offers(&["watch", "help"])], [true, false]);
}

#[test]
fn the_game_is_notified_of_quit_at_its_prompt_and_in_full_screen() {
    for lines in [&[][..], &["watch"]] {
        let mut fixture = Fixture::new();
        let mut player = fixture.after(&[&["knight", "", ""], lines].concat());
        assert_eq!(player.send(Input::Quit).texts("knight::left"), ["Total money spent: 0"]);
        assert!(!player.session.output().display_options().is_full_screen);
    }
    let mut fixture = Fixture::new();
    assert!(
        fixture.after(&["knight", "", "", "menu"]).send(Input::Quit).texts("knight::").is_empty()
    );
}

#[test]
fn each_mode_has_its_own_completions() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[]);
    let fitting = |player: &Player<'_>, typed| player.session.completions().matching("", typed);
    assert_eq!([fitting(&player, "k"), fitting(&player, "re")], [["knight"], ["redo"]]);
    player.type_lines(&[ENDLESS]);
    assert_eq!(fitting(&player, "k"), [""; 0]);
    assert_eq!(fitting(&player, "r"), ["ram", "redo", "rewind", "run"]);
}

#[test]
fn a_lesson_is_demonstrated_and_a_board_is_read_by_the_host() {
    let mut fixture = Fixture::new();
    fixture.storage.files.insert("b".into(), "$1\n".into());
    let emitted = fixture.after(&[]).type_lines(&["explain builder", "knight --board b"]);
    assert!(emitted.texts("shell::picture")[0].contains("    ran tiltyard explain builder"));
    assert!(
        emitted.texts("shell::picture")[0].contains("the stepper (docs/learning/xray.md)"),
        "links start from its folder"
    );
    assert_eq!(emitted.texts("knight::level_started"), ["A board of 1x2 with 1 enemy."]);
}

#[test]
fn tab_completes_saves_lessons_and_patterns_in_full_screen_too() {
    let mut fixture = Fixture::new();
    fixture.storage.files.extend(["siege.json", "s\n.json"].map(|name| (name.into(), Vec::new())));
    let mut player = fixture.after(&[]);
    assert_eq!(player.session.completions().matching("explain ", "fly"), ["flyweight"]);
    player.type_lines(&[ENDLESS, "watch"]);
    let words = player.session.completions();
    assert_eq!(
        [words.matching("load ", "s"), words.matching("calls ", "m")],
        [["siege"], ["memento"]]
    );
}

#[test]
fn with_no_game_help_state_and_loading_an_empty_world_show_the_menu() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&["save empty"]);
    for lines in [&["help"][..], &["state"], &[ENDLESS, "load empty"]] {
        let emitted = player.type_lines(lines);
        assert!(emitted.texts("shell::picture").last().unwrap().starts_with("Tiltyard. Type"));
        assert_eq!((emitted.errors(), &*player.prompt()), (vec![], "menu>"));
    }
}

#[test]
fn show_without_every_or_a_number_says_how_it_is_used() {
    let emitted = Fixture::new().after(&[]).type_lines(&["show every", "show each 3"]);
    assert_eq!(emitted.errors().concat().matches("as in 'show every 10'").count(), 2);
}

#[test]
fn the_xray_names_each_mode_transition_answer_and_snapshot() {
    let emitted = Fixture::new().after(&[ENDLESS]).type_lines(&["run 5", "rewind 2"]);
    let calls = emitted.texts("pattern::").join("\n");
    for call in [
        "Session -> Prompt.handle_input(input: the line 'run 5')",
        "Farm.play returns Run (the game's result)",
        "GameAdapter.translate returns Call(Run)",
        "Prompt.handle_input returns Call(Rewind) (let another mode rewind)",
        "Session -> Timeline.branch(cycle: 3)",
        "Session -> World.insert(game: ants, at cycle 3, 4 hills left)",
        "Session -> Replaying.handle_input(input: the last tick)",
        "(the mode was Replaying, and is now Prompt)",
    ] {
        assert!(calls.contains(call), "{call}");
    }
    assert_eq!(calls.matches("the last tick").count(), 2, "one for each task");
}
