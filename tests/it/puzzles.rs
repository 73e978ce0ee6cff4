//! The puzzles as a player comes back to them: from the menu, by keys, with the bests kept.

use crate::pty::Terminal;
use crate::support::Folder;

const BESTS: &str = "saves/best-scores.txt";

#[test]
fn a_best_from_the_full_screen_is_in_the_list_the_next_time() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "--tui");
    terminal.see("menu>").press("puzzles\r").see("0 of 28 at par").see("Enter play");
    terminal.press("\r").see("1. First punch").press("u1ff").see("Cleared for 55: you are at par.");
    terminal.press("\r").see("2. The door").press("r1").see("Blocked").press("l1").see("Spent 5 ");
    terminal.press("p").see("1 of 28 at par").press("\x1b[A").see("►  1").press("\x03");
    assert_eq!((terminal.end(), &*folder.read(BESTS)), (0, "55 knight::puzzle_1\n"));

    let list = folder.run("knight --puzzles", "").ok();
    let rows: Vec<_> =
        list.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(rows.iter().any(|row| row.starts_with("1 First punch 55 55 * 15 ")), "{list}");
    assert!(list.contains("►  2") && list.lines().all(|row| row.chars().count() <= 80), "{list}");
}

#[test]
fn a_pipe_writes_no_best_and_a_damaged_line_costs_no_other() {
    let folder = Folder::new();
    let played = folder.run("knight --puzzle 1", "U1 F\npuzzles\n").ok();
    assert!(played.contains("1 of 28 at par") && folder.names("").is_empty());
    assert!(played.contains("This score is not recorded") && !played.contains("Your best"));

    let old = "65 knight::puzzle_3\nmy notes";
    folder.write(BESTS, old);
    let mut terminal = Terminal::start(&folder, "knight --puzzle 1");
    terminal.see("best-scores.txt:2: warning: ").see("Make your move:").press("U1 F\r");
    terminal.see_at("is now 55.", "knight>").press("puzzles\r").see_at("2 of 28", "Which puzzle?");
    assert_eq!(terminal.press("quit\r").end(), 0);
    assert_eq!(folder.read(BESTS), format!("{old}\n55 knight::puzzle_1\n"));
}

#[test]
fn a_puzzle_takes_no_other_board() {
    let folder = Folder::new();
    folder
        .run("knight --puzzle 29", "")
        .fails(2, "--puzzle: '29' is not a whole number from 1 to 28");
    folder.run("knight --puzzle 1 --size 3x5", "").fails(2, "cannot be used with");
}

#[test]
fn a_puzzle_without_an_attack_has_one_par_and_writes_no_best() {
    let (folder, args) = (Folder::new(), "knight --puzzle 5 --without slash");
    let solved = folder.run(args, "par\n").ok();
    assert!(solved.contains("Par is 180.") && solved.contains("Par: 180 "), "{solved}");
    let mut terminal = Terminal::start(&folder, "knight --puzzle 1 --without slash");
    terminal.see("move:").press("U1 F\r").see_at("not recorded", "knight>").press("quit\r").end();
    assert_eq!(folder.names("saves"), ["autosave.json"]);
}
