//! What each mode waits for, and where it leads.

use tiltyard_patterns::Cycles;

use super::*;

fn watched(player: &Player<'_>) -> Watched {
    match player.session.waits_for() {
        Wait::Screen(watched) => watched,
        other => panic!("it waits for {other:?}"),
    }
}

#[test]
fn the_menu_leads_through_the_questions_to_a_prompt_with_the_hosts_seed() {
    let mut rig = Rig::new();
    let mut player = rig.after(&["knight"]);
    assert!(player.prompt().ends_with("[3x5]:"));
    assert_eq!(
        player.types(&["2x2"]).errors(),
        ["error: '2x2' is not a size from 3x5 to 10x15 (rows x columns)"]
    );
    let told = player.types(&["4x6", ""]);
    assert_eq!(told.texts("knight::started"), ["The knight sets out. Difficulty: easy. Seed: 41"]);
    assert_eq!(
        (&*player.prompt(), &*player.status()),
        ("Make your move:", "playing on 4x6, 0 spent")
    );
}

#[test]
fn a_run_takes_one_tick_for_each_cycle_and_stops_between_two() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS]);
    player.gives(Input::Line("run 5"));
    for cycles in 0..3 {
        assert_eq!(
            player.session.waits_for(),
            Wait::Tick(Some(Progress { cycles, total: Some(5) }))
        );
        player.gives(Input::Line("quit"));
        player.gives(Input::Tick);
    }
    let told = player.gives(Input::Interrupt);
    assert_eq!(told.said(), ["Stopped by Ctrl-C after 3 cycles; the game has not ended."]);
    assert_eq!((&*player.prompt(), &*player.status()), ("ants>", "cycle 3, 4 hills left"));
}

#[test]
fn a_batch_runs_summarises_and_ends_with_no_snapshot_taken() {
    let mut rig = Rig::new();
    let mut player = rig.launch("ants", None, Afterwards::Run(Cycles::UpTo(4)));
    player.tick_on();
    let told = player.types(&[]);
    assert!(told.texts("ants::summary")[0].contains("Cycles run: 4"));
    assert_eq!(
        (player.session.waits_for(), told.texts("pattern::memento")),
        (Wait::Nothing, vec![])
    );
    drop(player);
    assert_eq!(host::Host::now(&rig.host), std::time::Duration::ZERO, "the clock was never read");
}

#[test]
fn a_watched_game_takes_lines_in_the_middle_of_a_typed_run() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS, "watch", "run"]);
    assert!(watched(&player).question.is_some() && player.session.voice().showing().is_full_screen);
    player.types(&["save", "3", "inspect"]);
    player.gives(Input::Interrupt);
    player.gives(Input::Tick);
    assert_eq!(player.types(&["save"]).said(), ["Saved to quicksave.json"]);
    assert_eq!(watched(&player), Watched { cycle: 1, cycles_left: Some(2), question: None });
    (0..3).for_each(|_| _ = player.gives(Input::Tick));
    assert_eq!(watched(&player), Watched { cycle: 4, ..Watched::default() });

    assert_eq!(player.types(&["run 9", "load"]).texts("shell::opened").len(), 1);
    assert_eq!(watched(&player), Watched::default());
    player.gives(Input::Leave);
    assert!(player.prompt() == "ants>" && !player.session.voice().showing().is_full_screen);
}

#[test]
fn help_offers_the_full_screen_only_outside_it() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS]);
    let mut offers = |lines| player.types(lines).texts("shell::picture").concat().contains("watch");
    assert_eq!([offers(&["help"]), offers(&["watch", "help"])], [true, false]);
}

#[test]
fn the_game_has_its_last_word_wherever_it_is_quit() {
    for lines in [&[][..], &["watch"]] {
        let mut rig = Rig::new();
        let mut player = rig.after(&[&["knight", "", ""], lines].concat());
        assert_eq!(player.gives(Input::Quit).texts("knight::left"), ["Total money spent: 0"]);
        assert!(!player.session.voice().showing().is_full_screen);
    }
    let mut rig = Rig::new();
    assert!(rig.after(&["knight", "", "", "menu"]).gives(Input::Quit).texts("knight::").is_empty());
}

#[test]
fn each_mode_knows_the_words_that_fit_it() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[]);
    let fitting = |player: &Player<'_>, typed| player.session.vocabulary().fitting("", typed);
    assert_eq!([fitting(&player, "k"), fitting(&player, "re")], [["knight"], ["redo"]]);
    player.types(&[ENDLESS]);
    assert_eq!(fitting(&player, "k"), [""; 0]);
    assert_eq!(fitting(&player, "r"), ["ram", "redo", "rewind", "run"]);
}

#[test]
fn a_lesson_is_demonstrated_and_a_board_is_read_by_the_host() {
    let mut rig = Rig::new();
    rig.storage.files.insert("b".into(), "$1\n".into());
    let told = rig.after(&[]).types(&["explain builder", "knight --board b"]);
    assert!(told.texts("shell::picture")[0].contains("    ran tiltyard explain builder"));
    assert!(
        told.texts("shell::picture")[0].contains("the stepper (docs/xray.md)"),
        "links start from its folder"
    );
    assert_eq!(told.texts("knight::level_started"), ["A board of 1x2 with 1 enemy."]);
}

#[test]
fn tab_knows_the_saves_the_lessons_and_the_patterns_in_full_screen_too() {
    let mut rig = Rig::new();
    rig.storage.files.extend(["siege.json", "s\n.json"].map(|name| (name.into(), Vec::new())));
    let mut player = rig.after(&[]);
    assert_eq!(player.session.vocabulary().fitting("explain ", "fly"), ["flyweight"]);
    player.types(&[ENDLESS, "watch"]);
    let words = player.session.vocabulary();
    assert_eq!(
        [words.fitting("load ", "s"), words.fitting("calls ", "m")],
        [["siege"], ["memento"]]
    );
}

#[test]
fn with_no_game_its_words_and_an_empty_world_lead_to_the_menu() {
    let mut rig = Rig::new();
    let mut player = rig.after(&["save empty"]);
    for lines in [&["help"][..], &["state"], &[ENDLESS, "load empty"]] {
        let told = player.types(lines);
        assert!(told.texts("shell::picture").last().unwrap().starts_with("Tiltyard. Type"));
        assert_eq!((told.errors(), &*player.prompt()), (vec![], "menu>"));
    }
}

#[test]
fn show_without_every_or_a_number_says_how_it_is_used() {
    let told = Rig::new().after(&[]).types(&["show every", "show each 3"]);
    assert_eq!(told.errors().concat().matches("as in 'show every 10'").count(), 2);
}

#[test]
fn the_xray_names_each_mode_transition_answer_and_snapshot() {
    let told = Rig::new().after(&[ENDLESS]).types(&["run 5", "rewind 2"]);
    let calls = told.texts("pattern::").join("\n");
    for call in [
        "Session -> Prompt.take(input: the line 'run 5')",
        "Farm.play returns Run (in the game's terms)",
        "TheGame.translate returns Taken(Call(Run))",
        "Prompt.take returns Call(Rewind) (let another mode rewind)",
        "Session -> Timeline.branch(cycle: 3)",
        "Session -> World.insert(game: ants, at cycle 3, 4 hills left)",
        "Session -> Rewinding.take(input: the last of its ticks)",
        "(the mode was Rewinding, and is now Prompt)",
    ] {
        assert!(calls.contains(call), "{call}");
    }
    assert_eq!(calls.matches("the last of its ticks").count(), 2, "one for each errand");
}
