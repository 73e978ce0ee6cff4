//! The real binary in a pseudo-terminal: line editing, autosave and the full screen.

use rustix::process::Signal;

use crate::pty::Terminal;
use crate::support::{ENDLESS, Folder, KNIGHT, piped, signal};

#[test]
fn lines_are_completed_recalled_and_cleared() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, KNIGHT);
    terminal
        .see("move:")
        .press("U1\r")
        .see_at("spent: 5", "move:")
        .press("\x1b[A\r")
        .see_at("Game money spent: 10", "move:");
    terminal.press("rubbish\x03his\t\r").see_at("history\nU1", "move:").press("quit\r");
    assert_eq!(terminal.end(), 0);
}

#[test]
fn every_way_out_autosaves() {
    type Way = fn(&mut Terminal);
    let ways: [(Way, u32); 6] = [
        (|terminal| _ = terminal.press("quit\r"), 0),
        (|terminal| _ = terminal.press("\x04"), 0),
        (|terminal| _ = terminal.press("\x03"), 0),
        (|terminal| signal(terminal.child.process_id().unwrap(), Signal::TERM), 143),
        (|terminal| signal(terminal.child.process_id().unwrap(), Signal::HUP), 129),
        (|terminal| signal(terminal.child.process_id().unwrap(), Signal::QUIT), 131),
    ];
    for (leave, status) in ways {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, KNIGHT);
        leave(terminal.see("move:").press("U1\r").see_at("spent: 5", "move:"));
        assert_eq!((terminal.end(), folder.autosave("autosave")), (status, piped(KNIGHT, "U1")));
    }
}

#[test]
fn continue_resumes_the_autosave_and_four_older_ones_are_kept() {
    let folder = Folder::new();
    folder.write("saves/autosave.json", piped(ENDLESS, ""));
    for cycle in 1..=5 {
        let mut terminal = Terminal::start(&folder, "");
        terminal.see("menu>").press("continue\r").see_at("Loaded", "ants>").press("run 1\r");
        terminal.see_at("best", "ants>").press("quit\r").see("Autosaved").end();
        assert_eq!(folder.autosave("autosave"), piped(ENDLESS, &format!("run {cycle}")));
    }
    Terminal::start(&folder, "load autosave")
        .see("ants>")
        .press("state\r")
        .see_at("best", "ants>")
        .press("quit\r")
        .end();
    assert_eq!(
        (folder.names("saves").len(), folder.autosave("autosave-4")),
        (5, piped(ENDLESS, "run 1"))
    );
}

#[test]
fn loading_or_starting_over_autosaves_an_unsaved_game_first() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, KNIGHT);
    terminal
        .see("move:")
        .press("save a\r")
        .see_at("Saved", "move:")
        .press("U1\r")
        .see_at("spent: 5", "move:");
    terminal.press("load a\r").see_at("Loaded", "move:");
    assert_eq!(folder.autosave("autosave"), piped(KNIGHT, "U1"));
    terminal.press("L\r").see_at("Facing: left", "move:").press("menu\r").see_at("", "menu>");
    terminal.press("new knight --size 3x5 --difficulty easy\r").see_at("3x5 with", "move:");
    assert_eq!(folder.autosave("autosave"), piped(KNIGHT, "L"));
}

#[test]
fn loading_an_autosave_over_an_unsaved_game_loses_neither() {
    let folder = Folder::new();
    for name in ["autosave", "autosave-1", "autosave-2", "autosave-3"] {
        folder.write(&format!("saves/{name}.json"), piped(KNIGHT, "R"));
    }
    folder.write("saves/autosave-4.json", piped(KNIGHT, "L"));
    let mut terminal = Terminal::start(&folder, KNIGHT);
    terminal
        .see("move:")
        .press("U1\r")
        .see_at("spent: 5", "move:")
        .press("load autosave-4\r")
        .see_at("Facing: left", "move:");
    terminal.press("save\r").see_at("quicksave", "move:").press("quit\r").end();
    assert_eq!(folder.autosave("autosave"), piped(KNIGHT, "L"));
    assert_eq!(folder.autosave("autosave-1"), piped(KNIGHT, "U1"));
}

#[test]
fn nothing_in_the_autosaves_way_loses_the_game() {
    let folder = Folder::new();
    for name in ["autosave", "autosave-1", "autosave-2", "autosave-3", "autosave-4"] {
        folder.write(&format!("saves/{name}.json"), name);
    }
    Terminal::start(&folder, KNIGHT).move_and_quit();
    assert_eq!(
        [folder.autosave("autosave"), folder.read("saves/autosave-4.kept-1")],
        [piped(KNIGHT, "L"), "autosave-4".into()]
    );

    let mut terminal = Terminal::start(&folder, &format!("{KNIGHT} --saves saves/autosave.json"));
    assert_eq!(terminal.move_and_quit(), 1);
    terminal.see("not a directory");
    let rescued = folder.names("").into_iter().find(|name| name.starts_with("tiltyard-")).unwrap();
    assert_eq!(folder.read(&rescued), piped(KNIGHT, "L"));
}

#[test]
fn ctrl_c_stops_a_quiet_run_with_its_progress_bar_and_returns_to_the_menu() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &format!("{ENDLESS} --quiet"));
    terminal.see("ants>").press("run 1000000000000\r").see("/1000000000000 cycles").press("\x03");
    assert_eq!(terminal.see_at("Stopped by Ctrl-C", "ants>").press("quit\r").end(), 0);
}

#[cfg(feature = "tui")]
mod full_screen {
    use portable_pty::PtySize;

    use super::*;

    #[test]
    fn the_same_commands_give_the_same_save_in_both_displays() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{KNIGHT} --tui"));
        terminal
            .see("Esc back")
            .press("\x1b[A\x1b[D\x1b[D\x1b[D\x1b[D\x1b[Aa")
            .see("would cost 70")
            .press("\r[]:hint\r")
            .see("Hint:");
        assert!(
            !terminal.emulator.screen().contents().contains("DEBUG"),
            "the log stays off the screen"
        );
        terminal
            .press("\x13")
            .see("Saved to")
            .press("q")
            .see_at("spent: 90", "move:")
            .press("quit\r")
            .end();
        assert_eq!(
            folder.read("saves/quicksave.json"),
            piped(KNIGHT, "U1 L L1 L1 L1 U A\nundo\nredo\nhint")
        );
    }

    #[test]
    fn a_farm_steps_runs_and_survives_any_resize() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, ENDLESS);
        terminal.see("ants>").press("watch\r").see("[paused").press("..").see("cycle 2,");
        for (rows, cols) in [(1, 1), (200, 300), (3, 7), (24, 80)] {
            terminal.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
            terminal.press("\t");
        }
        assert_eq!(
            terminal.press(":run 48\r").see("cycle 50, 4 hills left  [paused").press("\x03").end(),
            0
        );
        assert_eq!(folder.autosave("autosave"), piped(ENDLESS, "run 50"));
    }

    #[test]
    fn a_key_rewinds_and_a_question_is_asked_on_the_typed_line() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{ENDLESS} --tui"));
        terminal.see(", rewind").press(",").see("Stopped at the start");
        terminal.press(":run\r").see("or all)?").press("9\r").see("cycle 9, 4 hills left  [paused");
        terminal.press(",,").see("ants: cycle 7,").press(":rewind 3\r").see("ants: cycle 4,");
        assert_eq!(terminal.press("\x03").end(), 0);
        assert_eq!(folder.autosave("autosave"), piped(ENDLESS, "run 4"));
    }

    #[test]
    fn a_signal_restores_the_terminal_and_autosaves() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{ENDLESS} --tui"));
        signal(
            terminal.see("[paused").press(".").see("cycle 1,").child.process_id().unwrap(),
            Signal::TERM,
        );
        assert_eq!((terminal.end(), folder.autosave("autosave")), (143, piped(ENDLESS, "run 1")));
    }

    #[test]
    fn letter_keys_work_with_caps_lock() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{ENDLESS} --tui"));
        terminal
            .see("[paused")
            .press(".:calls\r")
            .see("calls: step 1")
            .press("NQ")
            .see("[paused")
            .press("Q");
        assert_eq!(terminal.see("ants>").press("quit\r").end(), 0);
    }
}

/// The program has no controlling terminal here, so no SIGHUP tells it that this one has closed.
#[test]
#[cfg(target_os = "linux")]
fn a_closed_terminal_autosaves_and_ends_the_process() {
    use std::io::{Read, Write};

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    for (flag, signs, keys) in
        [("", ["ants>", "best"], "run 1\r"), ("--tui", ["paused", "Saved"], ".\x13")]
            .into_iter()
            .take(1 + usize::from(cfg!(feature = "tui")))
    {
        let master =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let size = rustix::termios::Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        rustix::termios::tcsetwinsize(&master, size).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap();
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let slave = || rustix::fs::open(&*name, flags, rustix::fs::Mode::empty()).unwrap();

        let folder = Folder::new();
        let mut command = folder.command(&format!("{ENDLESS} {flag}"));
        let mut child = command
            .env("TERM", "xterm")
            .env("RUST_LOG", "ants=verbose,debug/text")
            .stdin(slave())
            .stdout(slave())
            .stderr(slave())
            .spawn()
            .unwrap();
        drop(command);
        let (mut master, mut seen) = (std::fs::File::from(master), Vec::new());
        for (sign, keys) in signs.into_iter().zip([keys, ""]) {
            while !String::from_utf8_lossy(&seen).contains(sign) {
                let mut buffer = [0; 4096];
                let count = master.read(&mut buffer).unwrap();
                seen.extend(&buffer[..count]);
            }
            master.write_all(keys.as_bytes()).unwrap();
        }
        drop(master);
        assert_ne!(child.wait().unwrap().code(), Some(101), "it must not panic");
        assert_eq!(folder.autosave("autosave"), piped(ENDLESS, "run 1"));
    }
}

#[test]
fn help_and_the_state_are_paged_from_their_top_and_any_line_goes_on() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "ants --seed 7");
    let begins = |first: &'static str| {
        move |screen: &str| {
            screen.lines().take(2).any(|line| line.starts_with(first))
                && screen.trim_end().ends_with("lines] ants>")
        }
    };
    terminal.see("ants>").press("state\r").wait_until(begins("The meadow at cycle 0"));
    assert!(!terminal.emulator.screen().contents().contains("rooms"), "a heading ends the page");
    terminal.press("\r").see("rooms").see("4 Fern ").see_at("1) Display state", "\nants>");
    terminal.press("help\r").wait_until(begins("Commands:"));
    terminal.press("run 1\r").wait_until(begins("The meadow at cycle 1"));
    assert_eq!(terminal.press("quit\r").end(), 0);
}

#[test]
fn a_wide_row_of_a_table_breaks_between_words() {
    let folder = Folder::new();
    folder.run(&format!("ants --seed 1 --cycles 1 --save {}", "w".repeat(40)), "").ok();
    let mut terminal = Terminal::start(&folder, "");
    terminal.see("menu>").press("saves\r").see_at("contents", "menu>");
    let screen = terminal.emulator.screen().contents();
    assert!(screen.contains("ants (cycle 1, 4\n    hills left)"), "{screen}");
    assert_eq!(terminal.press("quit\r").end(), 0);
}
