//! The main menu and the games' prompts, with piped input.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{ENDLESS, Folder};

#[test]
fn an_ant_farm_runs_from_the_menu_until_one_hill_is_left() {
    let out =
        Folder::new().run("--seed 7", "1\n\n\n1\n2\n3\nshow every 0\nRUN ALL\nquit\nstate\n").ok();
    assert!(
        out.contains("How many cycles")
            && out.contains("Winner: hill 1 Bramble (warlike)\nSeed: 7\nCycles run: 533\n")
    );
    let shown: Vec<_> = out
        .lines()
        .filter_map(|line| line.strip_prefix("The meadow at cycle ")?.split(' ').next())
        .collect();
    assert_eq!(shown, ["0", "1", "2", "3", "533"]);
}

#[test]
fn a_mistake_prints_its_cause_repeats_the_prompt_and_keeps_status_0() {
    let outcome = Folder::new()
        .run("--seed 1", "antz\n1\n3x3\n9x9\n\n2\nmany\n\n2\nundo\nxray wat\nwatch\n\n");
    let causes = [
        "did you mean 'ants'",
        "from 4x4",
        "'many' is not a whole number",
        "no undo",
        "unknown pattern",
        "full screen",
    ];
    assert_eq!(
        (outcome.status, outcome.err.lines().count()),
        (Some(0), causes.len()),
        "{}",
        outcome.err
    );
    assert!(
        outcome.err.lines().zip(causes).all(|(line, cause)| line.contains(cause)),
        "{}",
        outcome.err
    );
    assert!(outcome.out.contains("The meadow at cycle 2 ") && outcome.out.ends_with("ants>\n"));
}

#[test]
fn the_common_words_work_at_the_setup_questions() {
    let folder = Folder::new();
    let input = "menu\nnew\nknight\nhelp\nsave farm\nxray command\n2x2\n\n\nU1\n";
    let outcome = folder.run(ENDLESS, input);
    assert_eq!(folder.names("saves"), ["farm.json"]);
    assert!(
        outcome.out.contains("Enter for the one in brackets") && outcome.out.contains("[command]")
    );
    let errors = "error: 'new' needs a game's name or number\nerror: '2x2' is not a size";
    assert!(outcome.err.starts_with(errors), "{}", outcome.err);
    folder.run("knight", "save no/such/folder\n").fails(1, "cannot save");
}

#[test]
fn the_end_of_input_quits_at_every_prompt_and_writes_nothing() {
    let folder = Folder::new();
    for (args, input) in [
        ("", ""),
        ("", "1\n"),
        ("ants", "2"),
        ("knight", ""),
        ("knight", "4x6\n"),
        ("", "3\nrun\n"),
    ] {
        folder.run(args, input).ok();
    }
    assert_eq!(folder.names(""), [""; 0]);
}

#[test]
fn the_menu_keeps_a_game_until_it_is_started_over() {
    let outcome = Folder::new()
        .run(ENDLESS, "run 4\nmenu\nants --hills 2\ncontinue\nmenu\nnew ants --hills 2\n");
    outcome.fails(0, "'new ants ...' starts over");
    assert_eq!(outcome.out.matches("The ant farm is at cycle 4, 4 hills left").count(), 1);
    assert!(
        outcome.out.contains("in progress: cycle 4")
            && outcome.out.contains("is at cycle 0, 2 hills left")
    );
}

#[test]
fn the_menu_shows_lessons_and_lists() {
    let out = Folder::new()
        .run("", "lessons\nexplain strategy\nsaves\nplugins\nnew knight --help\n")
        .ok();
    for expected in
        ["'explain NAME'", "# Strategy", "no saves", "axe-chop", "--difficulty <easy|medium|hard>"]
    {
        assert!(out.contains(expected), "{expected}");
    }
}

#[test]
fn the_knight_asks_only_for_missing_settings_and_prints_the_total_on_quit() {
    let folder = Folder::new();
    let asked = folder.run("knight --seed 7", "2x2\n6x8\nHARD\nU1\nquit\n");
    asked.fails(0, "from 3x5 to 10x15");
    let given = folder.run("knight --seed 7 --size 6x8 --difficulty hard", "U1\n").ok();
    assert!(
        asked.out.ends_with(&given) && given.ends_with("Make your move:\nTotal money spent: 5\n")
    );
    assert_eq!(given.matches("Facing:").count(), 2);
    assert!(
        folder
            .run("knight --seed 7 --size 6x8 --difficulty hard", "U1 X\nU1\n")
            .ok()
            .ends_with("spent: 5\nTotal money spent: 5\n")
    );
}

#[test]
fn the_menu_accepts_a_seed_and_a_question_accepts_load() {
    let folder = Folder::new();
    assert!(folder.run("--save a", "ants --seed 41\n").ok().contains("Seed: 41"));
    assert!(folder.run("knight", "load a\n").ok().ends_with("ants>\n"));
}

/// Reads each response before it writes the next line, like a program that plays the game.
#[test]
fn the_knight_is_played_from_3x5_to_the_victory() {
    let folder = Folder::new();
    let mut command = folder.command("knight --seed 5 --size 3x5 --difficulty easy");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let (mut sizes, mut total, mut last) = (Vec::new(), 0, Vec::new());
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if let Some(level) = line.strip_prefix("A board of ") {
            sizes.push(level.split(' ').next().unwrap().to_owned());
            writeln!(stdin, "solve").unwrap();
        } else if let Some(solution) = line.strip_prefix("Solution: ") {
            writeln!(stdin, "{solution}").unwrap();
        } else if let Some(cost) = line.strip_prefix("Cost: ") {
            total += cost.split(' ').next().unwrap().parse::<u32>().unwrap();
        }
        last.push(line);
    }
    assert!(child.wait().unwrap().success());
    assert_eq!(sizes.join(" "), "3x5 4x6 5x7 6x8 7x9 8x10 9x11 10x12 10x13 10x14 10x15");
    assert_eq!(
        last[last.len() - 3..],
        [
            "Victory! The last board is clear.",
            &format!("Total money spent: {total}"),
            "Help used: solve"
        ]
    );
}

#[test]
fn warriors_are_typed_run_from_a_file_undone_and_redone() {
    let folder = Folder::new();
    folder.write("my file.txt", "Warrior Bors 4\nBattle Ada Bors\n");
    let out = folder.run("", "warriors\nWarrior Ada 9\nrun my file.txt\nundo\nstate\nredo\n").ok();
    assert!(out.contains(
        "Undone: Battle Ada Bors\nwarriors>\nThere are: 2 warriors\nWarrior: Ada, strength: 9\n"
    ));
    assert_eq!(out.matches("Ada defeats Bors").count(), 2);
    folder
        .run("", "warriors\nrun nothing.txt\nStatus\n")
        .fails(1, "nothing.txt: error: cannot read");
}

#[test]
fn undo_and_redo_accept_a_count_stop_at_the_end_and_show_the_board_once() {
    let folder = Folder::new();
    folder.write("board", "$...\n...1");
    let lines = "R1 R1 R1 D\nundo 3\nredo 2\nUNDO 99\nundo 2\nundo 0\nredo x\n";
    let outcome = folder.run("knight --board board", lines);
    let spent = outcome.out.lines().filter_map(|line| line.strip_prefix("Game money spent: "));
    assert_eq!(spent.collect::<Vec<_>>(), ["0", "15", "5", "15", "0"]);
    assert_eq!(outcome.out.matches("Undone: ").count(), 6);
    let causes = ["nothing to undo", "undo: '0' is not a whole number", "redo: 'x' is not"];
    assert!(causes.iter().all(|cause| outcome.err.contains(cause)), "{}", outcome.err);
}
