//! Stopping and continuing under a shell with job control.

use std::path::Path;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::pty::Terminal;
use crate::support::{BINARY, Folder, KNIGHT};

fn under_a_shell(folder: &Folder, args: &str) -> Terminal {
    let shell = "PS1=shell% bash --norc --noprofile -i";
    let mut terminal = Terminal::start_program(Path::new("/usr/bin/env"), folder, shell);
    terminal.see("shell%").press(&format!("'{BINARY}' {args}\r"));
    terminal
}

/// Ctrl-Z, and each of the signals that stop a program from outside.
const STOPS: [Option<Signal>; 3] = [None, Some(Signal::TSTP), Some(Signal::STOP)];

fn stop(terminal: &mut Terminal, signal: Option<Signal>) -> &mut Terminal {
    if let Some(signal) = signal {
        let group = Pid::from_raw(terminal.master.process_group_leader().unwrap()).unwrap();
        kill_process_group(group, signal).unwrap();
    } else {
        terminal.press("\x1a");
    }
    terminal.see("Stopped").see("shell%")
}

#[test]
fn the_prompt_still_edits_its_line_after_a_stop() {
    for signal in STOPS {
        let folder = Folder::new();
        let mut terminal = under_a_shell(&folder, KNIGHT);
        terminal.see("move:").press("1").see_at("", "move: 1");
        stop(&mut terminal, signal).press("fg\r").see_at("fg", "move: 1");
        terminal.press("\x1b[DU\r").see_at("spent: 5", "move:");
    }
}

#[test]
fn a_dumb_terminal_shows_its_prompt_again_after_a_stop() {
    let folder = Folder::new();
    let shell = "PS1=shell% TERM=dumb bash --norc --noprofile -i";
    let mut terminal = Terminal::start_program(Path::new("/usr/bin/env"), &folder, shell);
    terminal.see("shell%").press(&format!("'{BINARY}' {KNIGHT}\r")).see("move:");
    stop(&mut terminal, None).press("fg\r").see_at("fg", "move:");
    terminal.press("U1\r").see_at("spent: 5", "move:");
}

#[test]
#[cfg(feature = "tui")]
fn the_full_screen_is_whole_again_after_a_stop() {
    for signal in STOPS {
        let folder = Folder::new();
        let mut terminal = under_a_shell(&folder, &format!("{KNIGHT} --tui"));
        let before = terminal.see("Esc back").emulator.screen().contents();
        let is_on = stop(&mut terminal, signal).emulator.screen().alternate_screen();
        assert_eq!(is_on, signal == Some(Signal::STOP), "only SIGSTOP cannot be answered");
        terminal.press("fg\r").wait_until(|screen| screen == before);
        assert!(terminal.emulator.screen().alternate_screen() && terminal.is_raw());
        terminal.press("?").see("Hint:");
    }
}

#[test]
fn a_stopped_job_that_is_killed_autosaves_and_ends() {
    let ways = [
        ("", "move:", "U1\r", "spent: 5\nMake your move:"),
        ("--tui", "Esc back", "u1", "Spent 5 "),
    ];
    for (flag, sign, keys, moved) in ways.into_iter().take(1 + usize::from(cfg!(feature = "tui"))) {
        let folder = Folder::new();
        let mut terminal = under_a_shell(&folder, &format!("{KNIGHT} {flag}"));
        stop(terminal.see(sign).press(keys).see(moved), None).press("kill %1\r").see("Autosaved");
        assert_eq!(
            folder.json("saves/autosave.json")["games"]["knight"]["state"]["knight.game"]["quest"]
                ["spent"]["game"],
            5
        );
    }
}
