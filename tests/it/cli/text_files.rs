//! Warriors files and board files, in the encodings and line endings that editors produce.

use crate::support::{Folder, run_with_input};

const FILE: &str = "Warrior Zoë 9\nWarrior Bors 4\nBattle Bors Zoë\nStatus\n";
const OUTPUT: &str = "Bors battles Zoë\nZoë defeats Bors\nThere are: 2 warriors\nWarrior: Zoë, strength: 5\nWarrior: Bors, strength: 0\n";

/// Returns `text` in each supported combination of encoding, line ending and white space.
fn forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replacen('\n', "\r\n\n \n", 1),
        text.trim_end().into(),
        format!("\u{feff}{text}"),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0} ").replace('\n', "\u{2003}\n"),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into_owned()
}

#[test]
fn a_warriors_file_has_the_same_output_in_every_form_from_a_file_or_a_pipe() {
    let folder = Folder::new();
    let others = [
        format!("  # a note\n{FILE}"),
        FILE.replace('\n', " "),
        FILE.replace("Warrior", "wARRIOR"),
    ];
    for form in forms(FILE).into_iter().chain(others.map(String::into_bytes)) {
        folder.write("warriors.txt", &form);
        assert_eq!(folder.run("warriors", "").ok(), OUTPUT);
        assert_eq!(run_with_input(&mut folder.command("warriors -"), &form).ok(), OUTPUT);
    }
}

#[test]
fn a_command_in_another_encoding_is_rejected_and_the_other_lines_run() {
    let folder = Folder::new();
    let russian = encoding_rs::WINDOWS_1251.encode("Warrior Иван 9\n# Иван\n").0;
    let file = [&russian, FILE.as_bytes()].concat();
    folder.write("old.txt", &file);
    let outcome = folder.run("warriors old.txt", "");
    assert_eq!((outcome.status, &*outcome.out), (Some(1), OUTPUT));
    assert_eq!(outcome.err, "old.txt:1: error: this line is not UTF-8 text; save it as UTF-8\n");
    let typed = run_with_input(&mut folder.command(""), &[b"warriors\n", &file[..]].concat());
    typed.fails(1, "save it as UTF-8");
    assert!(typed.out.contains("There are: 2 warriors"));

    let without_a_mark: Vec<_> = FILE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    run_with_input(&mut folder.command("warriors -"), &without_a_mark)
        .fails(1, "<stdin>:1: error: this line is not UTF-8");
}

#[test]
fn a_board_file_starts_the_same_game_in_every_form() {
    let (folder, board) =
        (Folder::new(), "    1 2 3\n---------\n1 | . 2 #\n2 | $ . .\nFacing: right\n");
    let play = |bytes: &[u8]| {
        folder.write("board.txt", bytes);
        folder.run("knight --board board.txt", "solve\n")
    };
    let expected = play(board.as_bytes()).ok();
    assert!(expected.contains(board) && expected.contains("Cost: 105 (cheapest possible)"));
    for form in forms(board) {
        assert_eq!(play(&form).ok(), expected);
    }
    play(&windows_1252(&board.replace('$', "\u{a0}$")))
        .fails(1, "board.txt:4: error: this line is not UTF-8");
    play(b"$1\r\n.\r\n").fails(1, "board.txt:2: error: this row has 1 cells");
}

#[test]
fn an_invalid_line_is_reported_and_the_rest_runs() {
    let folder = Folder::new();
    folder.write(
        "w.txt",
        format!("Wariorr A 1\n\nBattle A B\n{}\n{FILE}", "x".repeat((1 << 20) + 1)),
    );
    let outcome = folder.run("warriors w.txt", "");
    assert_eq!((outcome.status, &*outcome.out), (Some(1), OUTPUT));
    assert_eq!(
        outcome.err,
        "w.txt:1: error: unknown verb 'Wariorr'; did you mean 'Warrior'? (known: Battle, Status, Warrior)\n\
         w.txt:3: error: unknown warrior 'A'\n\
         w.txt:4: error: the line is longer than the limit of 1 MiB\n"
    );
}

#[test]
fn after_a_hundred_messages_one_line_counts_the_rest() {
    let errors = |lines: usize| Folder::new().run("warriors -", &"Nope\n".repeat(lines)).err;
    assert_eq!(errors(100).lines().count(), 100);
    assert_eq!(
        errors(130).lines().skip(100).collect::<Vec<_>>(),
        ["<stdin>: error: 30 more errors not shown"]
    );
}

#[test]
fn an_unreadable_file_is_reported_by_name() {
    let folder = Folder::new();
    folder.run("warriors", "").fails(1, "warriors.txt: error: cannot read");
    folder.run("warriors", "").fails(1, "name another FILE, or - for standard input");
    folder.run("warriors .", "").fails(1, "cannot read");
    folder.run("knight --board none.txt", "").fails(1, "none.txt: error: cannot read");
}

#[test]
fn user_text_never_reaches_the_terminal_as_an_escape_code() {
    let (folder, escapes) = (Folder::new(), "\u{1b}]0;x\u{7}\u{9b}2J");
    let lines = format!(
        "{escapes}\nwarriors\nWarrior {escapes} 1\nrun {escapes}\nsave {escapes}\nmenu\nants --size {escapes}\nexplain {escapes}\n"
    );
    let mut runs = vec![folder.run("", &lines)];
    if cfg!(unix) {
        folder.write(escapes, format!("Battle {escapes} x"));
        folder.write(
            &format!("saves/{escapes}.json"),
            "{\"format\":\"tiltyard\",\"version\":1,\"plugins\":[\"\\u001b\"]}",
        );
        let logged = run_with_input(
            folder.command(&format!("warriors '{escapes}' --events -")).env("RUST_LOG", "trace"),
            b"",
        );
        runs.extend([logged, folder.run("saves", ""), folder.run(&format!("'--{escapes}'"), "")]);
    }
    for outcome in runs {
        assert!(!(outcome.out + &outcome.err).contains(|c: char| c.is_control() && c != '\n'));
    }
}
