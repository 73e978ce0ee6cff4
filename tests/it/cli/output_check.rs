//! `--check`, which compares another program's output for a file of commands with the correct one.

use crate::support::{Folder, Outcome};

const COMMANDS: &str = "Warrior Zo\u{eb} 9\nWarrior Bors 4\n\nBattle Bors Zo\u{eb}\nStatus\n";
const CORRECT: &str = "Bors battles Zo\u{eb}\nZo\u{eb} defeats Bors\nThere are: 2 warriors\n\
    Warrior: Zo\u{eb}, strength: 5\nWarrior: Bors, strength: 0\n";

fn check(commands: &str, output: impl AsRef<[u8]>) -> Outcome {
    let folder = Folder::new();
    folder.write("in", commands);
    folder.write("out", output);
    folder.run("warriors in --check out", "")
}

#[test]
fn correct_output_passes_in_any_supported_encoding_and_line_ending() {
    let crlf = format!("\u{feff}{}", CORRECT.replace('\n', "\r\n"));
    let forms: [Vec<u8>; 5] = [
        CORRECT.into(),
        CORRECT.replace('\u{eb}', "e\u{308}").into(),
        CORRECT.trim_end().replace('\n', "\r").into(),
        crlf.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        crlf.into(),
    ];
    for form in forms {
        assert!(
            check(COMMANDS, form).ok().starts_with("out is right: 5 lines, and no difference.\n")
        );
    }
    let latin_1: Vec<_> = CORRECT.chars().map(|c| u8::try_from(c).unwrap()).collect();
    check(COMMANDS, latin_1)
        .fails(1, "out:1: error: this line is not UTF-8 text; save it as UTF-8");
}

#[test]
fn a_pass_lists_the_untested_cases_and_the_sample_file_tests_them_all() {
    let verdict = check(COMMANDS, CORRECT).ok();
    let untested: Vec<_> = verdict.lines().filter(|line| line.starts_with("  a battle")).collect();
    assert!(untested.len() == 5 && !verdict.contains("the second warrior wins"), "{verdict}");

    let ours = include_str!("../../../warriors.txt");
    let output = Folder::new().run("warriors -", ours).ok();
    assert_eq!(check(ours, output).ok(), "out is right: 18 lines, and no difference.\n");
    assert!(!ours.contains('#'), "few students' programs know comments");
}

#[test]
fn a_missing_flag_is_reported_instead_of_a_wrong_output() {
    let armed = "Warrior Ada Sting 9\nWarrior Bors Axe 4\nBattle Ada Bors\nStatus\n";
    let right = Folder::new().run("warriors - --weapons", armed).ok();
    for output in ["", "There are: 0 warriors\n", &right] {
        let outcome = check(armed, output);
        outcome.fails(1, "in:1: error: cannot check out, because this line is not understood");
        assert!(
            outcome.out.is_empty()
                && outcome
                    .err
                    .lines()
                    .any(|line| line.contains("error") && line.contains("--weapons"))
        );
    }
    check("Warrior Ada 9\n", "").fails(1, "there is nothing to check");
}

#[test]
fn the_first_wrong_line_is_shown_with_its_command_both_texts_and_the_strengths() {
    let outcome = check(COMMANDS, CORRECT.replace("defeats", "beats").replace('5', "9"));
    assert_eq!((outcome.status, &*outcome.out), (Some(1), ""));
    assert_eq!(
        outcome.err.lines().collect::<Vec<_>>(),
        [
            "out:2: error: this is the first wrong line",
            "  command:  \"Battle Bors Zo\u{eb}\" (in:4)",
            "  expected: \"Zo\u{eb} defeats Bors\"",
            "  found:    \"Zo\u{eb} beats Bors\"",
            "  Character 5 should be 'd', but is 'b'.",
            "  Before that command:",
            "    warrior  strength",
            "    Zo\u{eb}             9",
            "    Bors            4",
            "  Changed by it:",
            "    warrior  strength",
            "    Zo\u{eb}             5",
            "    Bors            0",
        ]
    );
}

#[test]
fn each_kind_of_difference_is_described() {
    let white = "They differ only in white space.\n  Character";
    for (output, place, cause) in [
        (
            CORRECT.replace(": 5", ": 5 "),
            4,
            format!("{white} 26 should be the end of the line, but is a space"),
        ),
        (
            CORRECT.replace("are: ", "are:\t"),
            3,
            format!("{white} 11 should be a space, but is a tab"),
        ),
        (CORRECT.replace(": 0", ":0"), 5, format!("{white} 25 should be a space, but is '0'")),
        (CORRECT.replace("There", "\nThere"), 3, "This line is blank".into()),
        (CORRECT.replace("There", "\x1b[2JThere"), 3, "\"\\u{1b}[2JThere are".into()),
        (format!("Enter a file:\n{CORRECT}"), 1, "This line seems to be extra".into()),
        (CORRECT.replace("There are: 2 warriors\n", ""), 3, "A line seems to be missing".into()),
        (CORRECT.replace("battles", "'battles'"), 1, "should be 'b', but is an apostrophe".into()),
        (format!("{CORRECT}Bye\n"), 6, "should have ended before this line".into()),
        (String::new(), 1, "the output ends too early".into()),
        ("x".repeat(1 << 19), 1, format!("\"{}...\"", "x".repeat(160))),
        ("x".repeat(1 << 21), 1, "limit of 1 MiB".into()),
    ] {
        let outcome = check(COMMANDS, output);
        outcome.fails(1, &cause);
        assert!(outcome.err.starts_with(&format!("out:{place}: error: ")), "{}", outcome.err);
        assert_eq!(outcome.err.contains("white space"), cause.contains("white space"));
    }
}

#[test]
fn only_the_relevant_warriors_of_a_large_roster_are_shown() {
    let roster: Vec<_> = (1..=50).map(|n| format!("Warrior W{n} {n}\n")).collect();
    let outcome = check(&(roster.concat() + "Battle W40 W7"), "W40 battles W7\nW7 defeats W40\n");
    outcome.fails(1, "    W7              7\n    W40            40\n    and 48 more\n");
}

#[test]
fn the_exit_status_is_the_result_of_the_check_even_if_the_file_has_invalid_lines() {
    let outcome = check(&format!("Battle No One\n{COMMANDS}"), CORRECT);
    assert_eq!((outcome.status, &*outcome.err), (Some(0), "in:1: warning: unknown warrior 'No'\n"));
    assert!(outcome.out.starts_with("out is right"));
}

#[test]
fn either_file_can_be_piped_and_neither_is_overwritten() {
    let folder = Folder::new();
    folder.write("in", COMMANDS);
    folder.write("out", CORRECT);
    assert!(folder.run("warriors in --check -", CORRECT).ok().starts_with("<stdin> is right"));
    assert!(folder.run("warriors - --check out", COMMANDS).ok().starts_with("out is right"));
    folder.run("warriors - --check -", "").fails(2, "standard input is already in use");
    folder.run("warriors in --check out --save a", "").fails(2, "cannot be used with '--check'");
    folder.run("warriors in --check gone", "").fails(1, "gone: error: cannot read");
    folder.run("warriors in --check out --events out", "").fails(1, "uses that file");
    assert_eq!(folder.read("out"), CORRECT);
}
