//! If a plugin never returns, the program can still exit and save the game.
//!
//! These are slow tests, because the program first waits for two seconds.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitStatus, Stdio};

use rustix::process::Signal;

use crate::pty::Terminal;
use crate::support::{Folder, column, example, signal};

const WAR: &str = "ants --seed 1 --rules trails --queens stuck,warlike";

/// Sends `ending` once the plugin logs that it is stuck. Returns the status and standard error.
fn end_when_stuck(folder: &Folder, args: &str, ending: Signal) -> (ExitStatus, String) {
    let mut program = folder.program(example("faulty"));
    program.args(args.split(' ')).env("STUCK", "").env("RUST_LOG", "faulty=warn");
    let mut child = program.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut errors, mut text) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    errors.read_line(&mut text).unwrap();
    assert_eq!(text, "[WARN  faulty] the queen is stuck\n");
    signal(child.id(), ending);
    errors.read_to_string(&mut text).unwrap();
    (child.wait().unwrap(), text)
}

fn cycle(folder: &Folder, save: &str) -> serde_json::Value {
    folder.json(save)["games"]["ants"]["state"]["ants.farm"]["cycle"].take()
}

#[test]
#[ignore = "slow"]
fn sigterm_saves_the_last_complete_cycle_of_a_run() {
    let folder = Folder::new();
    let (status, errors) =
        end_when_stuck(&folder, &format!("{WAR} --cycles 9 --save a"), Signal::TERM);
    assert!(status.code() == Some(143) && errors.contains("does not respond"), "{errors}");
    assert_eq!(cycle(&folder, "saves/a.json"), 3);
}

/// Starts the war in a terminal, presses `keys` once `ready` is shown, and waits until it is stuck.
fn stuck_terminal(folder: &Folder, flag: &str, ready: &str, keys: &str) -> Terminal {
    let program = example("faulty");
    let script = format!("STUCK= RUST_LOG=faulty exec '{}' {WAR} {flag} 2>log", program.display());
    let mut terminal = Terminal::start_script(folder, &script);
    terminal.wait_for(ready).press(keys);
    while !folder.read("log").contains("stuck") {
        std::thread::yield_now();
    }
    terminal
}

#[cfg(feature = "tui")]
#[test]
#[ignore = "slow"]
fn ctrl_c_in_the_full_screen_autosaves_and_restores_the_terminal() {
    let folder = Folder::new();
    let mut terminal = stuck_terminal(&folder, "--tui", "paused", "....");
    terminal.press("q.\x03").wait_for_exit();
    assert!(folder.read("log").contains("does not respond"));
    assert_eq!(cycle(&folder, "saves/autosave.json"), 3);
}

#[test]
#[ignore = "slow"]
fn sigterm_autosaves_and_restores_the_terminal() {
    let cases = [("", "ants>", "run 9\r"), ("--tui", "paused", "....")];
    for (flag, ready, keys) in cases.into_iter().take(1 + usize::from(cfg!(feature = "tui"))) {
        let folder = Folder::new();
        let mut terminal = stuck_terminal(&folder, flag, ready, keys);
        signal(terminal.child.process_id().unwrap(), Signal::TERM);
        assert_eq!(terminal.wait_for_exit(), 143);
        assert_eq!(cycle(&folder, "saves/autosave.json"), 3);
    }
}

#[test]
#[ignore = "slow"]
fn an_experiment_ends_on_one_signal_and_keeps_its_finished_rows() {
    let folder = Folder::new();
    let args = "ants --seed 1 --rules trails --cycles 9 --runs 1 --jobs 1 --csv a.csv \
                --vary queens=warlike+warlike,stuck+warlike";
    let (status, errors) = end_when_stuck(&folder, args, Signal::INT);
    assert!(status.signal() == Some(2) && errors.contains("stopped after 1 of 2 runs"), "{errors}");
    assert_eq!(column(&folder.read("a.csv"), "queens"), ["warlike+warlike"]);
}
