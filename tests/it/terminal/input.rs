//! Keys, pasted text, completion and colours, in different kinds of terminal.

use crate::pty::Terminal;
use crate::support::{Folder, save_after};

const ARMY: &str = "Warrior\tAda\t9\nWarrior\tBors\t\t4\n\tBattle\tAda\tBors\n";

/// Returns `text` as terminals paste it: with either line ending, and with or without the escape
/// codes of bracketed paste.
fn pastes(text: &str) -> impl Iterator<Item = String> {
    [text.to_owned(), text.replace('\n', "\r")]
        .into_iter()
        .flat_map(|text| [format!("\x1b[200~{text}\x1b[201~\r"), text])
}

fn start_warriors(folder: &Folder) -> Terminal {
    let mut terminal = Terminal::start(folder, "--seed 1");
    terminal.wait_for("menu>").press("warriors\r").wait_for("warriors>");
    terminal
}

fn expected_save() -> String {
    save_after("--seed 1", &format!("warriors\n{ARMY}"))
}

#[test]
fn pasted_lines_keep_their_tabs() {
    for paste in pastes(ARMY) {
        let folder = Folder::new();
        start_warriors(&folder)
            .press(&paste)
            .wait_for_prompt("Ada defeats Bors", "warriors>")
            .press("\x04")
            .wait_for_exit();
        assert_eq!(folder.read("saves/autosave.json"), expected_save(), "{paste:?}");
    }
}

#[test]
fn a_completed_file_name_opens() {
    let folder = Folder::new();
    folder.write("my army.txt", ARMY);
    let mut terminal = start_warriors(&folder);
    terminal.press("run my a\t\r").wait_for_prompt("Ada defeats Bors", "warriors>");
}

#[test]
fn a_flags_file_name_is_completed_however_it_is_quoted() {
    let folder = Folder::new();
    folder.write("my board.txt", "$ . 1\n");
    for start in [r" my\ b", "=my", " 'my b", "=\"my b"] {
        let mut terminal = Terminal::start(&folder, "");
        terminal
            .wait_for_prompt("", "menu>")
            .press(&format!("knight --seed '1' --board{start}\t\r"))
            .wait_for("1x3");
    }
}

#[test]
fn the_main_menu_keeps_the_backslashes_of_a_path() {
    let folder = Folder::new();
    for path in [r"C:\boards\new.txt", r"\\server\boards\a.txt"] {
        folder.write(path, "$ . 1\n");
        assert!(folder.run("", &format!("knight --board {path}\n")).ok().contains("1x3"), "{path}");
    }
}

/// Returns whether anything on the screen is coloured or bold.
fn is_styled(terminal: &Terminal) -> bool {
    let screen = terminal.emulator.screen();
    let mut cells = (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col)));
    cells.any(|cell| cell.fgcolor() != vt100::Color::Default || cell.bold())
}

#[test]
fn colour_settings_apply_even_to_a_usage_error() {
    for (before, flag, is_wanted) in [
        ("", "", true),
        ("", "--color never", false),
        ("", "--color=never", false),
        ("NO_COLOR=1", "", false),
        ("TERM=dumb", "", false),
        ("TERM=dumb", "--color always", true),
    ] {
        for args in ["ants --cycles 1", "ants --bogus", "ants --hills 0"] {
            let folder = Folder::new();
            let mut terminal =
                Terminal::start_script(&folder, &format!("{before} \"$0\" {args} {flag}"));
            terminal.wait_for_exit();
            assert_eq!(is_styled(&terminal), is_wanted, "{before} {args} {flag}");
        }
    }
}

#[cfg(feature = "tui")]
mod full_screen {
    use super::*;
    use crate::support::KNIGHT;

    #[test]
    fn a_dumb_terminal_has_no_full_screen() {
        let folder = Folder::new();
        let mut terminal = Terminal::start_script(&folder, "TERM=dumb \"$0\" ants --tui");
        assert_eq!(terminal.wait_for("dumb").wait_for_exit(), 2);
        let mut terminal = Terminal::start_script(&folder, "TERM=dumb \"$0\" ants");
        terminal.wait_for("ants>").press("watch\r").wait_for_prompt("dumb", "ants>");
    }

    #[test]
    fn pasted_lines_keep_their_tabs_and_line_feeds() {
        for paste in pastes(ARMY) {
            let folder = Folder::new();
            let mut terminal = start_warriors(&folder);
            terminal
                .press("watch\r")
                .wait_for("Esc back")
                .press(&paste)
                .wait_for("Ada defeats Bors");
            terminal.press("\x03").wait_for_exit();
            assert_eq!(folder.read("saves/autosave.json"), expected_save(), "{paste:?}");
        }
    }

    #[test]
    fn the_line_has_the_usual_editing_keys() {
        let folder = Folder::new();
        let mut terminal = start_warriors(&folder);
        terminal.press("watch\r").wait_for("Esc back");
        for (keys, line) in [
            ("rubbish\x15arrior Adx\x08a 55\x7f", "arrior Ada 5"),
            ("\x01W\x05 more\x17\x7f", "Warrior Ada 5"),
            ("\r\x1b[A\x1b[D\x1b[D\x1b[D\x1b[3~e", "Warrior Ade 5"),
            ("\x1b[H\x1bf\x0bBors\x1b[F 7", "Warrior Bors 7"),
        ] {
            terminal.press(keys).wait_until(|screen| {
                screen.lines().any(|row| row.trim_end().ends_with(&format!("> {line}")))
            });
        }
    }

    #[test]
    fn ctrl_l_repaints_and_an_unbound_key_shows_a_message() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{KNIGHT} --tui"));
        let before = terminal.wait_for("Esc back").emulator.screen().contents();
        terminal.emulator.process(b"\x1b[5;5Hsomebody wrote here");
        terminal.press("\x0c").wait_until(|screen| screen == before);
        terminal
            .press("z")
            .wait_for("'z' does nothing here")
            .press("\x07")
            .wait_for("'Ctrl-g' does nothing");
    }
}
