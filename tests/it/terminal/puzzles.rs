//! The knight's puzzles: choosing one from the menu, playing with keys, and keeping best scores.

use crate::pty::Terminal;
use crate::support::Folder;

const BEST_SCORES: &str = "saves/best-scores.txt";

#[test]
fn a_best_score_from_the_full_screen_is_listed_next_time() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "--tui");
    terminal.wait_for("menu>").press("puzzles\r").wait_for("0 of 28 at par").wait_for("Enter play");
    terminal
        .press("\r")
        .wait_for("1. First punch")
        .press("u1ff")
        .wait_for("Cleared for 55: you are at par.");
    terminal
        .press("\r")
        .wait_for("2. The door")
        .press("r1")
        .wait_for("Blocked")
        .press("l1")
        .wait_for("Spent 5 ");
    terminal.press("p").wait_for("1 of 28 at par").press("\x1b[A").wait_for("►  1").press("\x03");
    assert_eq!(
        (terminal.wait_for_exit(), &*folder.read(BEST_SCORES)),
        (0, "55 knight::puzzle_1\n")
    );

    let list = folder.run("knight --puzzles", "").ok();
    let rows: Vec<_> =
        list.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(rows.iter().any(|row| row.starts_with("1 First punch 55 55 * 15 ")), "{list}");
    assert!(list.contains("►  2") && list.lines().all(|row| row.chars().count() <= 80), "{list}");
}

#[test]
fn piped_play_records_no_score_and_a_damaged_line_loses_no_other_score() {
    let folder = Folder::new();
    let played = folder.run("knight --puzzle 1", "U1 F\npuzzles\n").ok();
    assert!(played.contains("1 of 28 at par") && folder.names("").is_empty());
    assert!(played.contains("This score is not recorded") && !played.contains("Your best"));

    let old = "65 knight::puzzle_3\nmy notes";
    folder.write(BEST_SCORES, old);
    let mut terminal = Terminal::start(&folder, "knight --puzzle 1");
    terminal.wait_for("best-scores.txt:2: warning: ").wait_for("Make your move:").press("U1 F\r");
    terminal
        .wait_for_prompt("is now 55.", "knight>")
        .press("puzzles\r")
        .wait_for_prompt("2 of 28", "Which puzzle?");
    assert_eq!(terminal.press("quit\r").wait_for_exit(), 0);
    assert_eq!(folder.read(BEST_SCORES), format!("{old}\n55 knight::puzzle_1\n"));
}

#[test]
fn a_puzzle_rejects_an_invalid_number_or_board_settings() {
    let folder = Folder::new();
    folder
        .run("knight --puzzle 29", "")
        .fails(2, "--puzzle: '29' is not a whole number from 1 to 28");
    folder.run("knight --puzzle 1 --size 3x5", "").fails(2, "cannot be used with");
}

#[test]
fn a_puzzle_without_an_attack_has_a_consistent_par_and_records_no_score() {
    let (folder, args) = (Folder::new(), "knight --puzzle 5 --without slash");
    let solved = folder.run(args, "par\n").ok();
    assert!(solved.contains("Par is 180.") && solved.contains("Par: 180 "), "{solved}");
    let mut terminal = Terminal::start(&folder, "knight --puzzle 1 --without slash");
    terminal
        .wait_for("move:")
        .press("U1 F\r")
        .wait_for_prompt("not recorded", "knight>")
        .press("quit\r")
        .wait_for_exit();
    assert_eq!(folder.names("saves"), ["autosave.json"]);
}
