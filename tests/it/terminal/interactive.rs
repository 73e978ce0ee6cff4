//! The real binary in a pseudo-terminal: line editing, autosave and the full screen.

use rustix::process::Signal;

use crate::pty::Terminal;
use crate::support::{ENDLESS, Folder, KNIGHT, save_after, signal};

#[test]
fn lines_are_completed_recalled_and_cleared() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, KNIGHT);
    terminal
        .wait_for("move:")
        .press("U1\r")
        .wait_for_prompt("spent: 5", "move:")
        .press("\x1b[A\r")
        .wait_for_prompt("Game money spent: 10", "move:");
    terminal.press("rubbish\x03his\t\r").wait_for_prompt("history\nU1", "move:").press("quit\r");
    assert_eq!(terminal.wait_for_exit(), 0);
}

#[test]
fn every_way_to_exit_autosaves() {
    type Exit = fn(&mut Terminal);
    let exits: [(Exit, u32); 6] = [
        (|terminal| _ = terminal.press("quit\r"), 0),
        (|terminal| _ = terminal.press("\x04"), 0),
        (|terminal| _ = terminal.press("\x03"), 0),
        (|terminal| signal(terminal.child.process_id().unwrap(), Signal::TERM), 143),
        (|terminal| signal(terminal.child.process_id().unwrap(), Signal::HUP), 129),
        (|terminal| signal(terminal.child.process_id().unwrap(), Signal::QUIT), 131),
    ];
    for (leave, status) in exits {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, KNIGHT);
        leave(terminal.wait_for("move:").press("U1\r").wait_for_prompt("spent: 5", "move:"));
        assert_eq!(
            (terminal.wait_for_exit(), folder.autosave("autosave")),
            (status, save_after(KNIGHT, "U1"))
        );
    }
}

#[test]
fn continue_resumes_the_autosave_and_four_older_ones_are_kept() {
    let folder = Folder::new();
    folder.write("saves/autosave.json", save_after(ENDLESS, ""));
    for cycle in 1..=5 {
        let mut terminal = Terminal::start(&folder, "");
        terminal
            .wait_for("menu>")
            .press("continue\r")
            .wait_for_prompt("Loaded", "ants>")
            .press("run 1\r");
        terminal
            .wait_for_prompt("best", "ants>")
            .press("quit\r")
            .wait_for("Autosaved")
            .wait_for_exit();
        assert_eq!(folder.autosave("autosave"), save_after(ENDLESS, &format!("run {cycle}")));
    }
    Terminal::start(&folder, "load autosave")
        .wait_for("ants>")
        .press("state\r")
        .wait_for_prompt("best", "ants>")
        .press("quit\r")
        .wait_for_exit();
    assert_eq!(
        (folder.names("saves").len(), folder.autosave("autosave-4")),
        (5, save_after(ENDLESS, "run 1"))
    );
}

#[test]
fn loading_or_starting_over_autosaves_an_unsaved_game_first() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, KNIGHT);
    terminal
        .wait_for("move:")
        .press("save a\r")
        .wait_for_prompt("Saved", "move:")
        .press("U1\r")
        .wait_for_prompt("spent: 5", "move:");
    terminal.press("load a\r").wait_for_prompt("Loaded", "move:");
    assert_eq!(folder.autosave("autosave"), save_after(KNIGHT, "U1"));
    terminal
        .press("L\r")
        .wait_for_prompt("Facing: left", "move:")
        .press("menu\r")
        .wait_for_prompt("", "menu>");
    terminal
        .press("new knight --size 3x5 --difficulty easy\r")
        .wait_for_prompt("3x5 with", "move:");
    assert_eq!(folder.autosave("autosave"), save_after(KNIGHT, "L"));
}

#[test]
fn loading_an_autosave_over_an_unsaved_game_loses_neither() {
    let folder = Folder::new();
    for name in ["autosave", "autosave-1", "autosave-2", "autosave-3"] {
        folder.write(&format!("saves/{name}.json"), save_after(KNIGHT, "R"));
    }
    folder.write("saves/autosave-4.json", save_after(KNIGHT, "L"));
    let mut terminal = Terminal::start(&folder, KNIGHT);
    terminal
        .wait_for("move:")
        .press("U1\r")
        .wait_for_prompt("spent: 5", "move:")
        .press("load autosave-4\r")
        .wait_for_prompt("Facing: left", "move:");
    terminal.press("save\r").wait_for_prompt("quicksave", "move:").press("quit\r").wait_for_exit();
    assert_eq!(folder.autosave("autosave"), save_after(KNIGHT, "L"));
    assert_eq!(folder.autosave("autosave-1"), save_after(KNIGHT, "U1"));
}

#[test]
fn an_obstructed_autosave_does_not_lose_the_game() {
    let folder = Folder::new();
    for name in ["autosave", "autosave-1", "autosave-2", "autosave-3", "autosave-4"] {
        folder.write(&format!("saves/{name}.json"), name);
    }
    Terminal::start(&folder, KNIGHT).move_and_quit();
    assert_eq!(
        [folder.autosave("autosave"), folder.read("saves/autosave-4.kept-1")],
        [save_after(KNIGHT, "L"), "autosave-4".into()]
    );

    let mut terminal = Terminal::start(&folder, &format!("{KNIGHT} --saves saves/autosave.json"));
    assert_eq!(terminal.move_and_quit(), 1);
    terminal.wait_for("not a directory");
    let rescued = folder.names("").into_iter().find(|name| name.starts_with("tiltyard-")).unwrap();
    assert_eq!(folder.read(&rescued), save_after(KNIGHT, "L"));
}

#[test]
fn ctrl_c_stops_a_quiet_run_with_its_progress_bar_and_returns_to_the_menu() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &format!("{ENDLESS} --quiet"));
    terminal
        .wait_for("ants>")
        .press("run 1000000000000\r")
        .wait_for("/1000000000000 cycles")
        .press("\x03");
    assert_eq!(
        terminal.wait_for_prompt("Stopped by Ctrl-C", "ants>").press("quit\r").wait_for_exit(),
        0
    );
}

#[cfg(feature = "tui")]
mod full_screen {
    use portable_pty::PtySize;

    use super::*;

    #[test]
    fn the_same_commands_produce_the_same_save_in_both_displays() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{KNIGHT} --tui"));
        terminal
            .wait_for("Esc back")
            .press("\x1b[A\x1b[D\x1b[D\x1b[D\x1b[D\x1b[Aa")
            .wait_for("would cost 70")
            .press("\r[]:hint\r")
            .wait_for("Hint:");
        assert!(
            !terminal.emulator.screen().contents().contains("DEBUG"),
            "the log stays off the screen"
        );
        terminal
            .press("\x13")
            .wait_for("Saved to")
            .press("q")
            .wait_for_prompt("spent: 90", "move:")
            .press("quit\r")
            .wait_for_exit();
        assert_eq!(
            folder.read("saves/quicksave.json"),
            save_after(KNIGHT, "U1 L L1 L1 L1 U A\nundo\nredo\nhint")
        );
    }

    #[test]
    fn a_farm_steps_runs_and_survives_any_resize() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, ENDLESS);
        terminal
            .wait_for("ants>")
            .press("watch\r")
            .wait_for("[paused")
            .press("..")
            .wait_for("cycle 2,");
        for (rows, cols) in [(1, 1), (200, 300), (3, 7), (24, 80)] {
            terminal.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
            terminal.press("\t");
        }
        assert_eq!(
            terminal
                .press(":run 48\r")
                .wait_for("cycle 50, 4 hills left  [paused")
                .press("\x03")
                .wait_for_exit(),
            0
        );
        assert_eq!(folder.autosave("autosave"), save_after(ENDLESS, "run 50"));
    }

    #[test]
    fn a_key_rewinds_and_a_question_is_asked_on_the_typed_line() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{ENDLESS} --tui"));
        terminal.wait_for(", rewind").press(",").wait_for("Stopped at the start");
        terminal
            .press(":run\r")
            .wait_for("or all)?")
            .press("9\r")
            .wait_for("cycle 9, 4 hills left  [paused");
        terminal
            .press(",,")
            .wait_for("ants: cycle 7,")
            .press(":rewind 3\r")
            .wait_for("ants: cycle 4,");
        assert_eq!(terminal.press("\x03").wait_for_exit(), 0);
        assert_eq!(folder.autosave("autosave"), save_after(ENDLESS, "run 4"));
    }

    #[test]
    fn a_signal_restores_the_terminal_and_autosaves() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{ENDLESS} --tui"));
        signal(
            terminal
                .wait_for("[paused")
                .press(".")
                .wait_for("cycle 1,")
                .child
                .process_id()
                .unwrap(),
            Signal::TERM,
        );
        assert_eq!(
            (terminal.wait_for_exit(), folder.autosave("autosave")),
            (143, save_after(ENDLESS, "run 1"))
        );
    }

    #[test]
    fn letter_keys_work_with_caps_lock() {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{ENDLESS} --tui"));
        terminal
            .wait_for("[paused")
            .press(".:calls\r")
            .wait_for("calls: step 1")
            .press("NQ")
            .wait_for("[paused")
            .press("Q");
        assert_eq!(terminal.wait_for("ants>").press("quit\r").wait_for_exit(), 0);
    }
}

/// The program has no controlling terminal here, so it receives no SIGHUP when the terminal closes.
#[test]
#[cfg(target_os = "linux")]
fn a_closed_terminal_autosaves_and_ends_the_process() {
    use std::io::{Read, Write};

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    for (flag, expected_texts, keys) in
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
        for (expected, keys) in expected_texts.into_iter().zip([keys, ""]) {
            while !String::from_utf8_lossy(&seen).contains(expected) {
                let mut buffer = [0; 4096];
                let count = master.read(&mut buffer).unwrap();
                seen.extend(&buffer[..count]);
            }
            master.write_all(keys.as_bytes()).unwrap();
        }
        drop(master);
        assert_ne!(child.wait().unwrap().code(), Some(101), "it must not panic");
        assert_eq!(folder.autosave("autosave"), save_after(ENDLESS, "run 1"));
    }
}

#[test]
fn help_and_state_are_paged_from_the_top_and_any_line_ends_the_paging() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "ants --seed 7");
    let begins = |first: &'static str| {
        move |screen: &str| {
            screen.lines().take(2).any(|line| line.starts_with(first))
                && screen.trim_end().ends_with("lines] ants>")
        }
    };
    terminal.wait_for("ants>").press("state\r").wait_until(begins("The meadow at cycle 0"));
    assert!(!terminal.emulator.screen().contents().contains("rooms"), "a heading ends the page");
    terminal
        .press("\r")
        .wait_for("rooms")
        .wait_for("4 Fern ")
        .wait_for_prompt("1) Display state", "\nants>");
    terminal.press("help\r").wait_until(begins("Commands:"));
    terminal.press("run 1\r").wait_until(begins("The meadow at cycle 1"));
    assert_eq!(terminal.press("quit\r").wait_for_exit(), 0);
}

#[test]
fn a_wide_row_of_a_table_breaks_between_words() {
    let folder = Folder::new();
    folder.run(&format!("ants --seed 1 --cycles 1 --save {}", "w".repeat(40)), "").ok();
    let mut terminal = Terminal::start(&folder, "");
    terminal.wait_for("menu>").press("saves\r").wait_for_prompt("contents", "menu>");
    let screen = terminal.emulator.screen().contents();
    assert!(screen.contains("ants (cycle 1, 4\n    hills left)"), "{screen}");
    assert_eq!(terminal.press("quit\r").wait_for_exit(), 0);
}

#[cfg(feature = "tui")]
#[test]
fn keys_are_read_at_full_speed_and_during_a_typed_run() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &format!("{ENDLESS} --tui"));
    terminal.wait_for("paused").press("+++++ ").wait_for("running, full speed");
    terminal.press(" ").wait_for("paused, full speed");
    terminal.press(":run 999999999\r").wait_for(" to go");
    assert_eq!(terminal.press("\x03").wait_for_exit(), 0);
}
