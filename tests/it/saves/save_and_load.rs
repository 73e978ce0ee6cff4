//! Saving and loading with the real binary.

use serde_json::Value;

use crate::support::{ENDLESS, Folder, MORE_MOVES, THREE_GAMES, project, run_with_input};

#[test]
fn saving_and_loading_halfway_does_not_change_a_run() {
    let (folder, farm) = (Folder::new(), "ants --seed 2 --raid-odds 0 --quiet");
    let straight = folder.run(&format!("{farm} --cycles 700 --save whole"), "").ok();
    folder.run(&format!("{farm} --cycles 300 --save a"), "").ok();
    assert_eq!(folder.run("ants --load a --cycles 400 --quiet --save b.json", "").ok(), straight);
    folder.run("load a", "show every 0\nrun 400\nsave\n").ok();
    assert!(straight.contains("Cycles run: 700"));
    assert_eq!(
        [folder.read("b.json"), folder.read("saves/a.json")],
        [(); 2].map(|()| folder.read("saves/whole.json"))
    );
}

#[test]
fn a_rewound_game_saves_as_if_it_had_stopped_there_and_repeats_no_event() {
    let (folder, farm) = (Folder::new(), "ants --seed 7 --events -");
    let whole = folder.run(&format!("{farm} --cycles all"), "").ok();
    assert_eq!(folder.run(&format!("{farm} --save back"), "run all\nrewind 333\n").ok(), whole);
    folder.run(&format!("{farm} --cycles 200 --save stopped"), "").ok();
    assert_eq!(folder.read("saves/back.json"), folder.read("saves/stopped.json"));
}

#[test]
fn one_save_holds_all_three_games_and_each_continues_unchanged() {
    let folder = Folder::new();
    let straight = folder.run("--seed 7 --save whole", &format!("{THREE_GAMES}{MORE_MOVES}")).ok();
    folder.run("--seed 7 --save half", THREE_GAMES).ok();
    let resumed = folder.run("load half --save end", MORE_MOVES).ok();
    assert!(straight.ends_with(resumed.split_once("Make your move:").unwrap().1));
    assert_eq!(folder.read("saves/end.json"), folder.read("saves/whole.json"));
    let save = folder.json("saves/half.json");
    assert_eq!((&save["format"], &save["version"]), (&"tiltyard".into(), &1.into()));
    assert_eq!(save["plugins"].to_string(), r#"["ants","knight","warriors"]"#);
}

/// Rounds each number to a double, as jq and JavaScript do.
fn round_to_doubles(value: &mut Value) {
    match value {
        Value::Number(number) => {
            *value = serde_json::from_str(&format!("{:.0}", number.as_f64().unwrap())).unwrap();
        }
        Value::Array(items) => items.iter_mut().for_each(round_to_doubles),
        Value::Object(fields) => fields.values_mut().for_each(round_to_doubles),
        _ => {}
    }
}

#[test]
fn a_save_that_other_tools_reformatted_loads_as_the_original() {
    let folder = Folder::new();
    folder.run("--seed 18446744073709551557 --save a", THREE_GAMES);
    let mut sorted = folder.json("saves/a.json");
    round_to_doubles(&mut sorted);
    let pretty = format!("\u{feff}{sorted:#}").replace('\n', "\r\n");
    for form in
        [pretty.clone().into_bytes(), pretty.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        folder.write("b.json", form);
        folder.run("load b.json --save b.json", "").ok();
        assert_eq!(folder.read("b.json"), folder.read("saves/a.json"));
    }
}

#[test]
fn a_failed_load_reports_the_file_and_the_cause_and_the_game_continues() {
    let folder = Folder::new();
    folder.run(&format!("{ENDLESS} --cycles 3 --save good"), "").ok();
    let good = folder.read("saves/good.json");
    for (content, cause) in [
        (good[..200].to_owned(), "damaged: "),
        (String::new(), "the file is empty"),
        ("hello".into(), "not a Tiltyard save"),
        (good.replace("\"version\":1", "\"version\":2"), "written by a newer Tiltyard"),
        (good.replace("[\"ants\"]", "[\"ants\",\"shields\"]"), "needs the plugin 'shields'"),
        (
            good.replace("\"cycle\":3", "\"cycle\":18446744073709551615"),
            "damaged: games.ants.state.ants.farm.cycle: ",
        ),
        (
            good.replace("\"max_ants\":9", "\"max_ants\":0"),
            "damaged: games.ants.state.rules.max_ants: ",
        ),
    ] {
        folder.write("saves/bad.json", &content);
        let message = format!("bad.json: error: cannot load: {cause}");
        folder.run("load bad", "").fails(1, &message);
        folder.run(ENDLESS, "run 2\nload bad\nrun 1\nsave after\n").fails(1, &message);
        assert_eq!(
            (folder.read("saves/after.json"), folder.read("saves/bad.json")),
            (good.clone(), content)
        );
        let listing = folder.run("saves", "").ok();
        assert!(
            listing.contains(cause) && listing.contains("ants (cycle 3, 4 hills left)"),
            "{listing}"
        );
    }
    folder.run("load god", "").fails(1, "no such file; did you mean 'good'?");
}

#[test]
fn a_loaded_game_rejects_settings_and_another_game_can_start_beside_it() {
    let folder = Folder::new();
    folder.run(&format!("{ENDLESS} --cycles 3 --save a"), "").ok();
    folder
        .run("ants --load a --seed 1", "")
        .fails(2, "--seed: the loaded world already holds ants");
    folder.run("ants --load a --hills 3", "").fails(2, "--hills: ");
    folder.run("knight --load a --seed 1 --size 3x5 --difficulty easy --save b", "").ok();
    let (a, b) = (folder.json("saves/a.json"), folder.json("saves/b.json"));
    assert_eq!((&b["active"], &b["games"]["ants"]), (&"knight".into(), &a["games"]["ants"]));
}

#[test]
fn named_saves_go_in_the_saves_folder_and_save_alone_reuses_the_last_name() {
    let folder = Folder::new();
    folder
        .run(ENDLESS, "save\nsave my farm\nrun 1\nsave\nload quicksave\nrun 2\nsave\nsave ./x\n")
        .ok();
    assert_eq!(folder.names("saves"), ["my farm.json", "quicksave.json"]);
    let cycle =
        |name| folder.json(name)["games"]["ants"]["state"]["ants.farm"]["cycle"].as_u64().unwrap();
    assert_eq!(["saves/my farm.json", "saves/quicksave.json", "x"].map(cycle), [1, 2, 2]);
    run_with_input(folder.command("ants --save a").env("TILTYARD_SAVES", "env/deep"), b"").ok();
    run_with_input(
        folder.command("ants --save b --saves flag").env("TILTYARD_SAVES", "env/deep"),
        b"",
    )
    .ok();
    assert_eq!(
        (folder.names("env"), folder.names("flag")),
        (vec!["a.json".into()], vec!["b.json".into()])
    );
}

#[test]
fn a_save_replaces_only_a_save_and_only_a_save_replaces_one() {
    let folder = Folder::new();
    folder.write("notes.json", "{\"mine\": true}");
    folder.write("w.txt", "Status");
    folder.run(ENDLESS, "save notes.json\nsave a\n").fails(1, "it is not a Tiltyard save");
    let saved = folder.read("saves/a.json");
    folder.run("ants --events saves/a.json", "").fails(1, "it is a Tiltyard save");
    folder.run("ants --runs 1 --csv saves/a.json", "").fails(1, "it is a Tiltyard save");
    folder.run("--save a", "quit\n").fails(1, "no game is in progress");
    folder.run("warriors w.txt --events ./w.txt", "").fails(1, "uses that file");
    assert_eq!(
        ["notes.json", "w.txt", "saves/a.json"].map(|name| folder.read(name)),
        ["{\"mine\": true}", "Status", &saved]
    );
}

#[test]
fn an_unwritable_path_is_reported_before_the_run() {
    let folder = Folder::new();
    folder.write("file", "x");
    for flags in [
        "--save no/such/a.json",
        "--save a --saves file",
        "--save ./file",
        "--save new/",
        "--events no/such/e",
    ] {
        let outcome = folder.run(&format!("{ENDLESS} --cycles 1000000000000 {flags}"), "");
        outcome.fails(1, "error: cannot ");
        assert_eq!(outcome.out, "");
    }
}

#[test]
fn the_sample_saves_load() {
    let folder = Folder::new();
    let load =
        |name: &str, input| run_with_input(folder.command("load").arg(project(name)), input).ok();
    assert!(
        load("saves/three-games.json", MORE_MOVES.as_bytes())
            .contains("Warrior: Bors, strength: 9")
    );
    assert!(load("saves/lecture.json", b"run 1\n").contains("wins a duel"));
}

#[test]
fn an_unknown_key_is_reported_with_its_path() {
    let folder = Folder::new();
    folder.run("--seed 7 --save a", THREE_GAMES).ok();
    for place in ["", "/games/ants", "/games/ants/state/ants.farm/rules"] {
        let mut save = folder.json("saves/a.json");
        save.pointer_mut(place).unwrap()["raid-odds"] = 5.into();
        folder.write("b.json", save.to_string());
        let key = format!("{place}/raid-odds")[1..].replace('/', ".");
        folder.run("load b.json", "").fails(0, &format!("b.json: warning: {key}: "));
    }
    for (place, status, cause) in [
        ("content", 0, "games.ants.content.stray: this key is unknown"),
        ("state", 1, "games.ants.state: expected exactly one key here"),
    ] {
        let mut save = folder.json("saves/a.json");
        save["games"]["ants"][place]["stray"] = Value::Array(Vec::new());
        folder.write("b.json", save.to_string());
        folder.run("load b.json", "").fails(status, cause);
    }
}

#[test]
fn a_save_in_another_encoding_is_rejected_with_its_line_number() {
    let folder = Folder::new();
    folder.run("warriors - --save a", "Warrior Zoë 1").ok();
    let points =
        || folder.read("saves/a.json").chars().map(u32::from).collect::<Vec<_>>().into_iter();
    let narrow = |point| u8::try_from(point).unwrap();
    for (_encoding, bytes) in [
        ("UTF-16", points().flat_map(|point| [0, narrow(point)]).collect::<Vec<_>>()),
        ("UTF-32", [0xfeff].into_iter().chain(points()).flat_map(u32::to_le_bytes).collect()),
        ("Windows-1252", points().map(narrow).collect()),
    ] {
        folder.write("b.json", bytes);
        folder.run("load b.json", "").fails(1, "line 1 is not UTF-8 text; save it as UTF-8");
    }
    // The replacement character is valid text, and a released save may have it.
    folder.write("b.json", folder.read("saves/a.json").replace('ë', "\u{fffd}"));
    folder.run("load b.json", "").ok();
}

#[test]
fn a_file_on_the_command_line_continues_the_undo_history_of_a_save() {
    let folder = Folder::new();
    folder.run("--save w", "warriors\nWarrior A 1\nWarrior B 2\n").ok();
    folder.run("warriors - --load w --save w", "Warrior C 3").ok();
    let undone = folder.run("load w", "undo\nundo\n").ok();
    assert!(undone.contains("Undone: Warrior C 3") && undone.contains("Undone: Warrior B 2"));
}
