//! Each example plugin works with help, play, saves and the x-ray, without any code for them.

use std::process::Command;

use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins, Plugin};

use crate::support::{example, project, run_with_input};

#[expect(dead_code, reason = "each example has a `main` of its own")]
#[path = "../../../examples"]
pub mod plugins {
    pub mod attack;
    pub mod dialect;
    pub mod game;
    pub mod lesson;
    pub mod lights;
    pub mod perk;
    pub mod queen;
    pub mod room;
    pub mod temperament;
    pub mod verb;
}

use plugins::{attack, dialect, game, lesson, lights, perk, queen, room, temperament, verb};

pub fn sandbox_with_examples() -> Sandbox {
    let app = App::new()
        .plugin(attack::Whirl)
        .plugin(dialect::Nobles)
        .plugin(game::Conway)
        .plugin(perk::Shields)
        .plugin(Builtins);
    Sandbox::new(app.plugin(room::Guards).plugin(temperament::Patience).plugin(verb::Healing))
        .unwrap()
}

/// Creates a sandbox with `plugin`, and checks that `plugins` and `help` list `name`.
fn sandbox_with(plugin: impl Plugin + 'static, start: &str, name: &str) -> Sandbox {
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(plugin)).unwrap();
    assert!(sandbox.play("plugins", &[]).text().contains(name));
    assert!(sandbox.pipe("", format!("{start}\n\n\nhelp").as_bytes()).text().contains(name));
    sandbox
}

#[test]
fn a_perk_wins_duels_and_the_xray_points_to_its_file() {
    let sandbox = sandbox_with(perk::Shields, "ants", "shield");
    let played = sandbox.pipe("ants --seed 1 --xray=decorator", b"duel shield vs blade x2");
    let blow = played.text().lines().find(|line| line.contains("Shield.suffer returns")).unwrap();
    let values: Vec<u32> = blow.split([' ', ')']).filter_map(|word| word.parse().ok()).collect();
    assert!(blow.contains("examples/perk.rs:") && values[2] == values[1].div_ceil(2), "{blow}");
    assert!(
        sandbox.pipe("ants --seed 1", b"duel shield vs plain").text().contains("shield wins 9")
    );
    assert!(
        sandbox.pipe("ants --seed 1 --cycles 200", b"").text().contains("earns the perk shield")
    );
}

#[test]
fn a_room_hatches_its_own_caste() {
    let played = sandbox_with(room::Guards, "ants", "guard")
        .play("ants --seed 1 --xray=factory", &["inspect 2"]);
    assert!(played.text().contains("guard of hill 1") && played.text().contains("mail > plain"));
    assert!(
        played
            .text()
            .lines()
            .any(|line| line.contains("Barracks.hatch") && line.contains("examples/room.rs"))
    );
}

#[test]
fn a_temperament_makes_its_own_choices() {
    let played = sandbox_with(temperament::Patience, "ants", "patient")
        .play("ants --seed 1 --hills 12 --cycles 12 --xray=strategy", &[]);
    assert!(
        played
            .text()
            .lines()
            .find(|line| line.contains("Patient.pick_room returns"))
            .unwrap()
            .contains("returns worker")
    );
}

#[test]
fn a_queen_issues_her_own_orders_and_her_state_is_saved() {
    let sandbox = sandbox_with(queen::Grudge, "trails", "vengeful");
    let war = "ants --rules trails --seed 1 --queens vengeful,industrious --raid-odds 0";
    let played = sandbox.play(&format!("{war} --cycles 1 --xray=strategy"), &[]);
    assert!(played.text().contains("Vengeful.orders returns breed 2:1"), "{}", played.text());
    sandbox.pipe(&format!("{war} --cycles 401 --save a"), b"");
    let save = std::fs::read_to_string(sandbox.saves().join("a.json")).unwrap();
    assert!(save.contains(r#"{"grudge.vengeful":{"was_wronged":true}}"#));
}

#[test]
fn the_first_releases_perk_room_and_temperament_work_under_the_trails_rules() {
    let (sandbox, war) =
        (sandbox_with_examples(), "--rules trails --size 20x30 --queens patient,warlike,patient");
    let played = sandbox.pipe(&format!("ants {war} --seed 2 --cycles all --events -"), b"");
    let events = crate::support::events(played.text());
    let has = |name: &str, field: &str, value: serde_json::Value| {
        events
            .iter()
            .any(|event| event["event"] == name && event[field] == value && event["cycle"] != 0)
    };
    assert!(
        has("ants::perk", "perk", "shield".into()) && has("ants::born", "caste", "guard".into())
    );
    assert!(has("ants::marched", "hill", 1.into()) || has("ants::marched", "hill", 3.into()));
    assert!(events.iter().any(|event| event["event"] == "ants::ended"));
    sandbox.check_game(&format!("ants {war}"), &["run 30", "run 9"]).unwrap();
}

#[test]
fn an_attack_is_used_by_the_solver_and_undone() {
    let sandbox = sandbox_with(attack::Whirl, "knight", "whirl");
    let board = sandbox.saves().join("board");
    std::fs::write(&board, ".2.\n1$1\n.1.").unwrap();
    let played = sandbox.play(
        &format!("knight --board {:?}", board.display().to_string()),
        &["solve", "w", "undo"],
    );
    assert!(
        played.text().contains("Cost: 140 (cheapest possible)")
            && played.text().contains("strikes 4, kills 3, pushes 0")
    );
    assert_eq!(played.text().matches("2 | 1 $ 1").count(), 2);
}

#[test]
fn a_verbs_own_state_is_saved_and_undone() {
    let sandbox = sandbox_with(verb::Healing, "warriors", "Heal");
    sandbox.play("--save a", &["warriors", "Warrior Ada 1 Heal Ada 1 Heal Ada 1 Heal Ada 1"]);
    let played = sandbox.play("load a", &["Heal Ada 5", "undo", "heal Ada 10"]);
    assert_eq!(played.errors(), "error: no potion is left\n");
    assert!(played.text().contains("Ada is healed to 13"));
}

#[test]
fn an_observer_receives_the_events_of_any_game() {
    let program = example("observer");
    let run = |args: &[&str], input| run_with_input(Command::new(&program).args(args), input);
    assert!(run(&["plugins"], b"").ok().contains("tally"));
    assert!(run(&[], b"warriors\nhelp").out.contains("tally"));
    let outcome = run(&["warriors", "-"], b"Warrior A 1 Warrior B 2 Battle A B");
    assert!(
        outcome.err.ends_with("       1 warriors::battle\n       2 warriors::created\n"),
        "{}",
        outcome.err
    );
}

#[test]
fn a_lesson_is_listed_run_and_stepped_through() {
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(lesson::Seminar)).unwrap();
    let text = |args| sandbox.pipe(args, b"").text().to_owned();
    assert!(
        text("explain").ends_with("From plugins:\n  order  why it matters which perk is outside\n")
    );
    assert!(text("explain order of layers").contains("fury,blade wins 63.1%"));
    assert!(sandbox.check_lesson("order").is_ok());
    let scene = text("explain order --step");
    assert!(
        scene.contains("Fury -> Blade.strike") && scene.contains("Blade -> Fury.strike"),
        "{scene}"
    );
}

#[test]
fn the_examples_and_the_built_ins_pass_the_kits_checks() {
    let sandbox = sandbox_with_examples();
    for perk in "shield armour blade boots charm fury girth ram sting".split(' ') {
        sandbox.check_perk(perk).unwrap();
    }
    for caste in ["guard", "worker"] {
        sandbox.check_room(caste).unwrap();
    }
    for queen in ["patient", "balanced", "industrious", "warlike"] {
        sandbox.check_queen(queen).unwrap();
    }
    sandbox.check_undo("warriors", &["Warrior Ada 1", "Heal Ada 1", "Battle Ada Ada"]).unwrap();
    sandbox.check_undo("knight --puzzle 4", &["D", "S"]).unwrap();
    sandbox.check_undo("life --size 5x5", &["flip 1 1"]).unwrap();
}

#[test]
fn a_fourth_game_gets_the_menu_undo_cycles_and_experiments() {
    let sandbox = sandbox_with(game::Conway, "life", "life");
    let blinker = [
        "life --size 5x5 --density 0",
        "flip 3 2",
        "flip 3 3",
        "flip 3 4",
        "flip 1 1",
        "undo",
        "run 1",
    ];
    assert!(
        sandbox
            .play("", &blinker)
            .text()
            .contains(" . . . . .\n . . O . .\n . . O . .\n . . O . .\n . . . . .\n")
    );
    assert_eq!(
        sandbox.play("life --density 100 --cycles all --quiet", &[]).text(),
        "generation 1, 0 alive\n"
    );
    assert!(
        sandbox
            .play("life --runs 3 --vary density=0..100:100", &[])
            .text()
            .contains("\n    100     3      3       1    1\n")
    );
    let series = sandbox.play("life --seed 5 --density 100 --cycles 1 --series -", &[]);
    assert_eq!(series.text().lines().next_back(), Some("5,1,cells,O,0"));
}

/// Plugin authors may test an observer with topics that they define themselves.
#[test]
fn a_topics_name_decides_whether_it_belongs_to_a_game() {
    use tiltyard::{Level, Topic};
    let is_game = |name| Topic::new(name, Level::Info).is_of_a_game();
    assert_eq!(["life::x", "shell::said", "pattern::x"].map(is_game), [true, false, false]);
}

#[test]
fn a_save_needs_the_plugins_that_it_was_started_with_and_no_others() {
    let (plain, extended) =
        (Sandbox::new(App::new().plugin(Builtins)).unwrap(), sandbox_with_examples());
    let path = |sandbox: &Sandbox, name: &str| {
        format!("{:?}", sandbox.saves().join(name).display().to_string())
    };
    extended.play("knight --save a", &["", ""]);
    let refused = plain.play(&format!("load {}", path(&extended, "a.json")), &[]);
    assert!(refused.status() == 1 && refused.errors().contains("needs the plugin 'whirl', which"));

    plain.pipe("ants --seed 1 --cycles 50 --save a", b"");
    let [alone, beside] = [&plain, &extended]
        .map(|app| app.pipe(&format!("ants --cycles 99 --load {}", path(&plain, "a.json")), b""));
    assert_eq!(beside.text(), alone.text());
    assert!(
        beside.errors().lines().count() == 1
            && beside.errors().ends_with("guards, patience, shields\n")
    );
}

#[test]
fn a_conflict_stops_start_up_and_names_both_plugins() {
    use tiltyard::warriors::Verb;
    struct Rude;
    impl Plugin for Rude {
        fn name(&self) -> &'static str {
            "rude"
        }
        fn register(&self, registrar: &mut tiltyard::Registrar) {
            registrar.add(Verb::new("Quit", "", |_| Err(tiltyard::Problem::new(""))));
        }
    }
    let played =
        Sandbox::new(App::new().plugin(Builtins).plugin(Rude)).unwrap().play("plugins", &[]);
    assert!(
        played.status() == 1
            && played.errors().contains("plugins 'tiltyard' and 'rude' both claim the word 'quit'")
    );
}

#[test]
fn a_dialect_changes_battle_and_status_and_can_print_tabs_while_user_text_is_escaped() {
    let sandbox = sandbox_with(dialect::Nobles, "warriors", "nobles");
    let lines = [
        "Warrior Ada 9 Warrior Bors 4 Warrior Cai 6",
        "Hire Zo\u{eb} Bors Hire Lot Ada Hire Zoe\u{308} Cai",
        "Battle Lot Zo\u{eb}",
        "Status",
    ];
    let played = sandbox.play("warriors - --dialect nobles", &lines);
    let armies = "Nobles:\nZo\u{eb} has an army of 2\n\tBors: 4\n\tCai: 6\n";
    assert_eq!(played.text(), format!("Lot battles Zo\u{eb}\nZo\u{eb} defeats Lot\n{armies}"));
    sandbox
        .check_game("warriors --dialect nobles", &[&lines[..], &["undo", "Status"]].concat())
        .unwrap();

    // Windows does not allow a tab in a file name, but allows other control characters.
    let (name, shown) = if cfg!(windows) { ("a\u{9b}b", "a\\u{9b}b") } else { ("a\tb", "a\\tb") };
    std::fs::write(sandbox.saves().join(format!("{name}.json")), "").unwrap();
    let typed = sandbox.play("", &["saves", "warriors", "run c\td"]);
    assert!(typed.text().contains(shown) && typed.errors().contains("c\\td"), "{}", typed.errors());
    assert!(std::fs::read_to_string(project("examples/dialect.rs")).unwrap().lines().count() < 150);
}

#[test]
fn lights_out_switches_neighbours_without_wrapping_and_can_undo() {
    let sandbox = sandbox_with(lights::LightsPlugin, "lights", "light");
    sandbox.check_game("lights", &["press 1 1", "p 3 3", "undo", "redo"]).unwrap();
    sandbox.check_undo("lights", &["press 1 1", "p 3 3"]).unwrap();

    sandbox.play("lights --seed 1 --save start", &["help"]);
    let lit_after = |line| {
        sandbox.play("load start --save end", &[line]);
        let save = std::fs::read_to_string(sandbox.saves().join("end.json")).unwrap();
        let cells = save.split_once(r#""lights":[["#).unwrap().1.split_once("]]").unwrap().0;
        cells.split("],[").map(String::from).collect::<std::collections::BTreeSet<_>>()
    };
    let (before, after) = (lit_after("help"), lit_after("press 1 1"));
    assert_eq!(before.symmetric_difference(&after).collect::<Vec<_>>(), ["1,1", "1,2", "2,1"]);
}

#[test]
fn lights_out_rejects_a_cell_outside_the_board_anywhere_in_a_save() {
    let sandbox = sandbox_with(lights::LightsPlugin, "lights", "light");
    sandbox.play("lights --seed 1 --save good", &["press 1 1", "press 2 2", "undo"]);
    let good = std::fs::read_to_string(sandbox.saves().join("good.json")).unwrap();
    for list in [r#""lights":["#, r#""before":["#, r#""undone":["#] {
        let edited = good.replace(&format!("{list}["), &format!("{list}[9,9],["));
        std::fs::write(sandbox.saves().join("edited.json"), edited).unwrap();
        let played = sandbox.play("load edited", &["help"]);
        assert!(played.errors().contains("outside the board"), "{list}: {}", played.errors());
    }
}
