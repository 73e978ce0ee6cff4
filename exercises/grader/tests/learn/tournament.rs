//! `cargo learn tournament` and `cargo learn ladder`.

use std::collections::BTreeMap;
use std::fs;

use tiltyard_learn::files::repository_root;

use crate::support::{TestFolder, course_file, solution, zip};

const STARTERS_ORDERS: &str =
    "Orders::breed(2, 1).march_if(report.guards() >= 10, report.nearest())";

/// Returns the starter of `queen.rs`, with `code` before her orders.
fn queen_with(code: &str) -> String {
    let starter = course_file("queen.rs");
    assert!(starter.contains(STARTERS_ORDERS));
    starter.replace(STARTERS_ORDERS, &format!("{code}; {STARTERS_ORDERS}"))
}

/// Returns a `queen.rs` with the code of the rungs, which plays the one with this `function`.
fn rung(function: &str) -> String {
    let ladder =
        fs::read_to_string(repository_root().join("games/src/ants/queen/ladder.rs")).unwrap();
    let functions =
        &ladder[ladder.find("/// Rung 1").unwrap()..ladder.find("/// A queen of").unwrap()];
    let queen = course_file("queen.rs").replace(STARTERS_ORDERS, &format!("{function}(report)"));
    format!("{queen}use tiltyard::{{Position, ants::{{Party, Patch, steps}}}};\n{functions}")
}

fn rows(table: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Returns one column of a table, by the name of the entry.
fn by_entry(table: &str, column: &str) -> BTreeMap<String, String> {
    rows(table).into_iter().map(|row| (row["entry"].clone(), row[column].clone())).collect()
}

fn play(folder: &TestFolder, args: &str) -> String {
    let (status, output) = folder.run(&format!("tournament {args}"));
    assert_eq!(status, 0, "{output}");
    output
}

#[test]
fn a_faulty_entry_harms_only_itself() {
    let folder = TestFolder::new();
    folder.write("secret", "hunter2");
    let secret = folder.path("secret");
    for (student, code) in [
        ("plain", String::new()),
        (
            "noisy",
            "for _ in 0..500 { println!(\"{report}\"); eprintln!(); dbg!(report.food()); }".into(),
        ),
        ("broken", "1 + \"\"".into()),
        ("endless", "while report.cycle() == 5 {}".into()),
        ("greedy", "std::hint::black_box(vec![1_u8; 1 << 30])".into()),
        ("careless", "_ = report.guards() - 1000".into()),
        ("reader", format!("panic!(\"{{:?}}\", std::fs::read_to_string({secret:?}))")),
        ("includer", format!("use std::include_str as read; _ = read!({secret:?})")),
    ] {
        folder.write(&format!("class/{student}/queen.rs"), queen_with(&code));
    }
    folder.write("class/absent/notes.txt", "");
    let output = play(&folder, "@class --out @out --seed 1 --runs 3");

    let causes = by_entry(&folder.read("out/left-out.csv"), "cause");
    assert_eq!(causes.keys().collect::<Vec<_>>(), ["absent", "broken", "includer"]);
    assert!(causes["broken"].starts_with("It does not compile: line "), "{causes:?}");
    assert!(causes["includer"].starts_with("It reads another file"), "{causes:?}");

    let standings = folder.read("out/standings.csv");
    let [ranks, forfeits] = ["rank", "forfeits"].map(|column| by_entry(&standings, column));
    assert_eq!([&ranks["noisy"], &ranks["plain"]], ["1", "1"]);
    // The endless queen never reaches cycle 5 against those who fail sooner.
    let expected = [
        ("careless", 20),
        ("endless", 8),
        ("greedy", 20),
        ("noisy", 0),
        ("plain", 0),
        ("reader", 20),
    ];
    assert_eq!(forfeits, expected.map(|(name, count)| (name.into(), count.to_string())).into());
    for fault in [
        "endless forfeited 8 games. In cycle 5 of game ",
        "took too long",
        "ran out of memory",
        "panicked: line ",
        "Unsupported",
    ] {
        assert!(output.contains(fault), "{output}");
    }
    assert!(!output.contains("hunter2") && output.lines().count() < 30, "{output}");

    play(&folder, "@class --out @again --seed 1 --runs 4");
    for file in ["standings.csv", "games.csv", "index.html"] {
        assert!(
            folder.read(&format!("out/{file}")) == folder.read(&format!("again/{file}")),
            "{file}"
        );
    }
}

#[test]
fn a_download_needs_no_renaming_and_the_leaders_are_separated() {
    let folder = TestFolder::new();
    let file = |name: &str, code: String| (name.to_owned(), code.into_bytes());
    let workbook = zip(&[
        file("workbook/queen.rs", course_file("queen.rs")),
        file("workbook/strategy2.rs", solution("strategy2")),
        file("workbook/state2.rs", solution("state2")),
    ]);
    let download = zip(&[
        file("ada_11_901_queen.rs", rung("blockade")),
        file("ada_12_902_MyAnts.rs", rung("raid")),
        file("ada_12_904_queen.rs", course_file("queen.rs")),
        ("=bors_13_903_hand-in.zip".into(), workbook),
    ]);
    folder.write("class.zip", download);
    let output = play(&folder, "@class.zip --out @out --seed 1");
    assert!(output.contains("Every rank is settled."), "{output}");
    let standings = rows(&folder.read("out/standings.csv"));
    let entries: Vec<_> = standings.iter().map(|row| [&row["entry"], &row["id"]]).collect();
    assert_eq!(entries, [["ada (1)", "11"], ["ada (2)", "12"], ["'=bors", "13"]]);
    assert!(standings[2]["file"].ends_with("strategy2.rs"));

    // The sandbox plays the same games as the program on a student's machine.
    let games = rows(&folder.read("out/games.csv"));
    let mut meetings =
        games.iter().filter(|game| [&game["hill_1"], &game["hill_2"]] == ["ada (1)", "ada (2)"]);
    let game = meetings.next().unwrap();
    let flags = format!("--rules trails --queens rung5,rung3 --seed {} --runs 1", game["seed"]);
    folder.run(&format!("play queen ants {flags} --csv @native.csv"));
    let native = &rows(&folder.read("native.csv"))[0];
    assert_eq!(
        [&game["cycles"], &game["winner"]],
        [&native["cycles"], &format!("ada ({})", native["winner"])]
    );
}

#[test]
fn the_queen_is_found_in_a_whole_clone_or_in_a_file_named_after_the_student() {
    let folder = TestFolder::new();
    for part in ["examples", "exercises", "games", "src", "tests"] {
        folder.copy_from_repository(part, &format!("class/ada/{part}"));
    }
    folder.write("class/ada/workbook/queen.rs", course_file("queen.rs"));
    folder.write("class/bors.rs", rung("gather"));
    folder.write("class/cai/state2.rs", solution("state2"));
    folder.write("class/cai/queen.rs", "// Not finished");
    folder.write("class/dina/first.rs", rung("grow"));
    folder.write("class/dina/second.rs", rung("raid"));
    folder.write("class/queen-emil/queen.rs", rung("grow"));
    folder.write("class/queen-emil/queen-1.rs", "// The plugin is missing");
    folder.write("class/queen-emil/notes.rs", "// Not meant as a queen");
    let output = play(&folder, "@class --out @out --runs 2");
    let files = by_entry(&folder.read("out/standings.csv"), "file");
    assert_eq!(
        files.values().collect::<Vec<_>>(),
        ["ada/workbook/queen.rs", "bors.rs", "cai/state2.rs", "queen-emil/queen.rs"]
    );
    for warning in [
        "ada plays with ada/workbook/queen.rs. It is the unchanged starter.",
        "cai plays with cai/state2.rs. There is no queen with `impl Plugin for Homework` in cai/queen.rs.",
        "There is no queen with `impl Plugin for Homework` in queen-emil/queen-1.rs.",
        "dina is left out. There are several queens: dina/first.rs, dina/second.rs.",
    ] {
        assert!(output.contains(warning), "{output}");
    }
}

#[test]
fn a_tournament_replaces_only_its_own_results_and_keeps_a_copy() {
    let folder = TestFolder::new();
    folder.write("class/ada/queen.rs", queen_with(""));
    folder.write("site/index.html", "<h1>My course</h1>");
    folder.write("marked/standings.csv", "rank;entry;score;bonus\n");
    for (flags, status, error) in [
        ("--out @site", 1, "index.html: it is not from an earlier tournament"),
        ("--out @marked", 1, "its column 'bonus' would be lost"),
        ("--out @out", 1, "needs at least two queens"),
        ("--out @out --runs 0", 2, "--runs"),
    ] {
        let outcome = folder.run(&format!("tournament @class {flags}"));
        assert!(outcome.0 == status && outcome.1.contains(error), "{outcome:?}");
    }
    folder.write("class/bors/state2.rs", solution("state2"));
    let games = [1, 2, 3].map(|seed| {
        let output = play(&folder, &format!("@class --out @class/results --runs 2 --seed {seed}"));
        assert!(!output.contains("warning"), "{output}");
        folder.read("class/results/games.csv")
    });
    assert_ne!(games[0], games[1]);
    assert_eq!(folder.read("class/earlier-results/1-results/games.csv"), games[0]);
    assert_eq!(folder.read("class/earlier-results/2-results/games.csv"), games[1]);
}

#[test]
fn the_ladder_names_the_rung_and_a_lost_game_that_can_be_played_again() {
    let folder = TestFolder::new();
    folder.write("workbook/queen.rs", rung("println!(\"noise\"); raid"));
    let (status, output) = folder.run("ladder");
    assert!(status == 0 && !output.contains("noise"), "{output}");
    assert!(
        output.contains("50%  rung3") && output.contains("You have reached rung 3."),
        "{output}"
    );

    let command = output.lines().find_map(|line| line.split_once(" play ")).unwrap().1;
    let command = command.replace("--tui", "--runs 1 --csv @lost.csv");
    assert_eq!(folder.run(&format!("play {command}")).0, 0);
    let rival = if command.contains("mine,rung4") { "2" } else { "1" };
    assert_eq!(rows(&folder.read("lost.csv"))[0]["winner"], rival);

    folder.write("workbook/queen.rs", queen_with("assert!(report.cycle() < 9)"));
    let (status, output) = folder.run("ladder");
    assert!(status == 1 && output.contains("Your queen has panicked."), "{output}");

    folder.write("workbook/queen.rs", queen_with("Orders::breed(1, 1).keep(5)"));
    let (status, output) = folder.run("ladder");
    assert!(status == 1 && output.contains("each method returns new orders"), "{output}");
}

#[test]
fn the_code_in_the_manual_reaches_the_second_rung() {
    let manual = fs::read_to_string(repository_root().join("docs/learning/queens.md")).unwrap();
    let blocks = manual.split("```rust").skip(1).filter_map(|rest| rest.split("```").next());
    let [method, statements] = blocks.collect::<Vec<_>>()[..] else { panic!("{manual}") };
    let body = format!("{statements}{{{}", method.split_once('{').unwrap().1);
    let folder = TestFolder::new();
    folder.write("workbook/queen.rs", course_file("queen.rs").replace(STARTERS_ORDERS, &body));
    let (_, output) = folder.run("ladder");
    assert!(output.contains("You have reached rung 2."), "{output}");
}
