//! Suspending and resuming the program in a shell with job control.

use std::path::Path;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::pty::Terminal;
use crate::support::{BINARY, Folder, KNIGHT};

fn start_in_shell(folder: &Folder, args: &str) -> Terminal {
    let shell = "PS1=shell% bash --norc --noprofile -i";
    let mut terminal = Terminal::start_program(Path::new("/usr/bin/env"), folder, shell);
    terminal.wait_for("shell%").press(&format!("'{BINARY}' {args}\r"));
    terminal
}

/// The cases to suspend a program: Ctrl-Z (`None`), or a signal from another process.
const SUSPEND_SIGNALS: [Option<Signal>; 3] = [None, Some(Signal::TSTP), Some(Signal::STOP)];

fn suspend(terminal: &mut Terminal, signal: Option<Signal>) -> &mut Terminal {
    if let Some(signal) = signal {
        let group = Pid::from_raw(terminal.master.process_group_leader().unwrap()).unwrap();
        kill_process_group(group, signal).unwrap();
    } else {
        terminal.press("\x1a");
    }
    terminal.wait_for("Stopped").wait_for("shell%")
}

#[test]
fn line_editing_works_after_a_suspend() {
    for signal in SUSPEND_SIGNALS {
        let folder = Folder::new();
        let mut terminal = start_in_shell(&folder, KNIGHT);
        terminal.wait_for("move:").press("1").wait_for_prompt("", "move: 1");
        suspend(&mut terminal, signal).press("fg\r").wait_for_prompt("fg", "move: 1");
        terminal.press("\x1b[DU\r").wait_for_prompt("spent: 5", "move:");
    }
}

#[test]
fn a_dumb_terminal_shows_its_prompt_again_after_a_suspend() {
    let folder = Folder::new();
    let shell = "PS1=shell% TERM=dumb bash --norc --noprofile -i";
    let mut terminal = Terminal::start_program(Path::new("/usr/bin/env"), &folder, shell);
    terminal.wait_for("shell%").press(&format!("'{BINARY}' {KNIGHT}\r")).wait_for("move:");
    suspend(&mut terminal, None).press("fg\r").wait_for_prompt("fg", "move:");
    terminal.press("U1\r").wait_for_prompt("spent: 5", "move:");
}

#[test]
#[cfg(feature = "tui")]
fn the_full_screen_is_redrawn_after_a_suspend() {
    for signal in SUSPEND_SIGNALS {
        let folder = Folder::new();
        let mut terminal = start_in_shell(&folder, &format!("{KNIGHT} --tui"));
        let before = terminal.wait_for("Esc back").emulator.screen().contents();
        let is_on = suspend(&mut terminal, signal).emulator.screen().alternate_screen();
        assert_eq!(is_on, signal == Some(Signal::STOP), "only SIGSTOP cannot be handled");
        terminal.press("fg\r").wait_until(|screen| screen == before);
        assert!(terminal.emulator.screen().alternate_screen() && terminal.is_raw());
        terminal.press("?").wait_for("Hint:");
    }
}

#[test]
fn a_suspended_job_that_is_killed_autosaves_and_exits() {
    let cases = [
        ("", "move:", "U1\r", "spent: 5\nMake your move:"),
        ("--tui", "Esc back", "u1", "Spent 5 "),
    ];
    for (flag, ready, keys, moved) in cases.into_iter().take(1 + usize::from(cfg!(feature = "tui")))
    {
        let folder = Folder::new();
        let mut terminal = start_in_shell(&folder, &format!("{KNIGHT} {flag}"));
        suspend(terminal.wait_for(ready).press(keys).wait_for(moved), None)
            .press("kill %1\r")
            .wait_for("Autosaved");
        assert_eq!(
            folder.json("saves/autosave.json")["games"]["knight"]["state"]["knight.game"]["quest"]
                ["spent"]["game"],
            5
        );
    }
}
