//! Keys, pastes and colours, as people's terminals have them.

use crate::pty::Terminal;
use crate::support::{Folder, piped};

const ARMY: &str = "Warrior\tAda\t9\nWarrior\tBors\t\t4\n\tBattle\tAda\tBors\n";

/// Text as terminals paste it: with either line end, and with or without brackets around it.
fn pastes(text: &str) -> impl Iterator<Item = String> {
    [text.to_owned(), text.replace('\n', "\r")]
        .into_iter()
        .flat_map(|text| [format!("\x1b[200~{text}\x1b[201~\r"), text])
}

fn at_warriors(folder: &Folder) -> Terminal {
    let mut terminal = Terminal::start(folder, "--seed 1");
    terminal.see("menu>").press("warriors\r").see("warriors>");
    terminal
}

fn army_saved() -> String {
    piped("--seed 1", &format!("warriors\n{ARMY}"))
}

#[test]
fn pasted_lines_keep_their_tabs() {
    for paste in pastes(ARMY) {
        let folder = Folder::new();
        at_warriors(&folder)
            .press(&paste)
            .see_at("Ada defeats Bors", "warriors>")
            .press("\x04")
            .end();
        assert_eq!(folder.read("saves/autosave.json"), army_saved(), "{paste:?}");
    }
}

#[test]
fn a_completed_file_name_opens() {
    let folder = Folder::new();
    folder.write("my army.txt", ARMY);
    let mut terminal = at_warriors(&folder);
    terminal.press("run my a\t\r").see_at("Ada defeats Bors", "warriors>");
}

#[test]
fn a_flags_file_is_completed_however_it_is_written() {
    let folder = Folder::new();
    folder.write("my board.txt", "$ . 1\n");
    for start in [r" my\ b", "=my", " 'my b", "=\"my b"] {
        let mut terminal = Terminal::start(&folder, "");
        terminal
            .see_at("", "menu>")
            .press(&format!("knight --seed '1' --board{start}\t\r"))
            .see("1x3");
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

/// Whether anything on the screen is coloured or bold.
fn is_styled(terminal: &Terminal) -> bool {
    let screen = terminal.emulator.screen();
    let mut cells = (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col)));
    cells.any(|cell| cell.fgcolor() != vt100::Color::Default || cell.bold())
}

#[test]
fn colour_is_left_out_where_it_is_not_wanted_even_from_a_usage_error() {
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
            terminal.end();
            assert_eq!(is_styled(&terminal), is_wanted, "{before} {args} {flag}");
        }
    }
}

#[cfg(feature = "tui")]
mod full_screen {
    use super::*;
    use crate::support::KNIGHT;

    #[test]
    fn a_dumb_terminal_has_none() {
        let folder = Folder::new();
        let mut terminal = Terminal::start_script(&folder, "TERM=dumb \"$0\" ants --tui");
        assert_eq!(terminal.see("dumb").end(), 2);
        let mut terminal = Terminal::start_script(&folder, "TERM=dumb \"$0\" ants");
        terminal.see("ants>").press("watch\r").see_at("dumb", "ants>");
    }

    #[test]
    fn pasted_lines_keep_their_tabs_and_line_feeds() {
        for paste in pastes(ARMY) {
            let folder = Folder::new();
            let mut terminal = at_warriors(&folder);
            terminal.press("watch\r").see("Esc back").press(&paste).see("Ada defeats Bors");
            terminal.press("\x03").end();
            assert_eq!(folder.read("saves/autosave.json"), army_saved(), "{paste:?}");
        }
    }

    #[test]
    fn the_line_has_the_usual_editing_keys() {
        let folder = Folder::new();
        let mut terminal = at_warriors(&folder);
        terminal.press("watch\r").see("Esc back");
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
    fn ctrl_l_repaints_and_a_key_that_does_nothing_says_so() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{KNIGHT} --tui"));
        let before = terminal.see("Esc back").emulator.screen().contents();
        terminal.emulator.process(b"\x1b[5;5Hsomebody wrote here");
        terminal.press("\x0c").wait_until(|screen| screen == before);
        terminal.press("z").see("'z' does nothing here").press("\x07").see("'Ctrl-g' does nothing");
    }
}
