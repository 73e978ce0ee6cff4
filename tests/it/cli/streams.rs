//! Closed pipes, full disks, endless input and signals.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::Signal;

use crate::support::{BINARY, ENDLESS, Folder, signal};

#[test]
fn a_closed_pipe_ends_the_program_quietly_with_status_0() {
    for command in [
        &format!("tiltyard {ENDLESS} --cycles 1000000000000"),
        &format!("tiltyard {ENDLESS} --cycles 1000000000000 --events -"),
        "yes state | tiltyard ants",
        "yes Status | tiltyard warriors -",
        "tiltyard ants --runs 1000000000000 --cycles 5 --csv -",
    ] {
        let outcome = Folder::new().shell(&format!("{{ {command} 2>err; echo $? >status; }} 2>/dev/null | head -n 1 >/dev/null; cat err status"));
        assert_eq!(outcome.ok(), "0\n", "{command}");
    }
}

#[test]
fn saving_a_run_that_was_cut_short_prints_a_message_and_keeps_the_old_save() {
    let folder = Folder::new();
    folder.shell("tiltyard ants --seed 1 --cycles 5 --save a").ok();
    let old = folder.read("saves/a.json");
    let script = format!("tiltyard {ENDLESS} --cycles 1000000000000 --save a | head -n 1");
    folder.shell(&script).fails(0, "saved in this state: ants (cycle ");
    assert_eq!(folder.read("saves/a.kept-1.json"), old);
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_exits_with_status_1() {
    let folder = Folder::new();
    folder.shell("tiltyard ants --cycles 3 >/dev/full").fails(1, "cannot write to standard output");
    assert_eq!(folder.shell("tiltyard ants --cycles 3 >/dev/full").err.lines().count(), 1);
    folder.shell("echo Status >w; tiltyard warriors - --events w <w").fails(1, "uses that file");
    folder.shell("tiltyard --help >/dev/full").fails(1, "cannot write to standard output");
    folder
        .shell("tiltyard ants --runs 9 --csv /dev/full")
        .fails(1, "/dev/full: error: cannot write");
    let outcome =
        folder.shell(&format!("tiltyard {ENDLESS} --cycles 900 --quiet --events /dev/full"));
    outcome.fails(1, "cannot write to /dev/full");
    assert!(outcome.out.contains("Cycles run: 900"), "the other observers should continue");
}

#[test]
#[cfg(target_os = "linux")]
fn endless_or_huge_input_is_rejected_within_a_gigabyte_of_memory() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.json")).unwrap().set_len((2 << 30) + 1).unwrap();
    for (command, cause) in [
        ("tiltyard warriors /dev/zero", "limit of 1 MiB"),
        ("tiltyard knight --board /dev/zero", "limit of 1 MiB"),
        ("yes '' | tiltyard knight --board /dev/stdin", "limit of 1 MiB"),
        ("tiltyard ants </dev/zero", "limit of 1 MiB"),
        ("tiltyard load /dev/zero", "not a Tiltyard save"),
        ("tiltyard load huge.json", "limit of 2 GiB"),
    ] {
        folder.shell(&format!("ulimit -v 1000000; {command}")).fails(1, cause);
    }
}

#[test]
fn a_full_disk_leaves_the_old_save_intact_and_the_game_continues() {
    let folder = Folder::new();
    folder.run("ants --seed 1 --save a", "").ok();
    let old = folder.read("saves/a.json");
    let outcome = folder.shell("ulimit -f 1; printf 'run 1\\nsave\\nrun 1\\n' | tiltyard load a");
    outcome.fails(1, "saves/a.json: error: cannot save: ");
    assert!(outcome.out.contains("The meadow at cycle 2 "));
    assert_eq!((folder.read("saves/a.json"), folder.names("saves")), (old, vec!["a.json".into()]));
}

#[test]
fn a_save_keeps_links_and_permissions_and_removes_abandoned_drafts() {
    let folder = Folder::new();
    let chmod = |mode| {
        std::fs::set_permissions(folder.path("saves/a.json"), PermissionsExt::from_mode(mode))
            .unwrap();
    };
    folder.run("ants --seed 1 --save a", "").ok();
    symlink("saves/a.json", folder.path("link.json")).unwrap();
    folder.write("saves/.tiltyard-draft-dead", "{");
    chmod(0o600);
    folder.run("ants --seed 2 --save link.json", "").ok();
    assert!(
        folder.path("link.json").is_symlink()
            && folder.read("saves/a.json").contains("\"seed\":\"2\"")
    );
    assert_eq!(folder.path("saves/a.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(folder.names("saves"), ["a.json"]);
    chmod(0o400);
    folder.run("ants --save a", "").fails(1, "read-only");
}

#[test]
fn two_programs_saving_to_one_name_leave_one_complete_file() {
    let folder = Folder::new();
    let saver = |seed| {
        format!("yes 'save a' | head -n 20 | tiltyard ants --seed {seed} --save {seed} >/dev/null")
    };
    folder.shell(&format!("{} & {}; wait", saver(1), saver(2))).ok();
    assert!(
        ["saves/1.json", "saves/2.json"]
            .map(|name| folder.read(name))
            .contains(&folder.read("saves/a.json"))
    );
}

#[test]
fn a_signal_reaches_what_a_test_starts() {
    for name in ["INT", "TERM"] {
        assert_eq!(Folder::new().shell(&format!("kill -{name} $$")).status, None, "{name}");
    }
}

#[test]
fn a_signal_reaches_a_child_even_if_the_tests_were_started_ignoring_it() {
    let script = "trap '' INT TERM; exec \"$0\" a_signal_reaches_what_a_test_starts";
    let folder = Folder::new();
    let mut command = folder.program("sh");
    let outcome =
        command.args(["-c", script]).arg(std::env::current_exe().unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&outcome.stdout).contains("ok. 1 passed"), "{outcome:?}");
}

#[test]
fn a_signal_stops_a_run_between_two_cycles_and_saves_it() {
    for (sent, status) in [(Signal::INT, 0), (Signal::TERM, 143)] {
        let folder = Folder::new();
        let mut child = folder
            .command(&format!("{ENDLESS} --cycles 1000000000000 --save a"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut out = BufReader::new(child.stdout.take().unwrap());
        out.read_line(&mut String::new()).unwrap();
        signal(child.id(), sent);
        out.read_to_end(&mut Vec::new()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status));
        let cycle = &folder.json("saves/a.json")["games"]["ants"]["state"]["ants.farm"]["cycle"];
        folder.run(&format!("{ENDLESS} --cycles {cycle} --quiet --save b"), "").ok();
        assert_eq!(folder.read("saves/a.json"), folder.read("saves/b.json"));
    }
}

#[test]
fn ctrl_c_keeps_an_experiments_finished_rows_and_then_kills_it() {
    let folder = Folder::new();
    let mut command = folder.command("ants --seed 1 --runs 1000000000000 --csv -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut out, mut rows) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut rows).unwrap();
    signal(child.id(), Signal::INT);
    out.read_to_string(&mut rows).unwrap();
    let outcome = child.wait_with_output().unwrap();
    let stopped = format!("stopped after {} of", rows.lines().count() - 1);
    assert!(String::from_utf8_lossy(&outcome.stderr).contains(&stopped), "{outcome:?}");
    assert_eq!(outcome.status.signal(), Some(Signal::INT.as_raw()));
    assert!(
        rows.starts_with(&folder.run("ants --seed 1 --runs 1 --csv -", "").ok())
            && rows.ends_with('\n')
    );
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    for (name, sent) in [("HUP", Signal::HUP), ("INT", Signal::INT), ("TERM", Signal::TERM)] {
        let folder = Folder::new();
        let script = format!("trap '' {name}; exec \"$0\" {ENDLESS} --cycles 900 --xray --save a");
        let mut command = folder.program("sh");
        let mut child =
            command.args(["-c", &script, BINARY]).stdout(Stdio::piped()).spawn().unwrap();
        // The program prints more than a pipe can hold, so it cannot exit before the signal.
        let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        out.read_line(&mut text).unwrap();
        signal(child.id(), sent);
        out.read_to_string(&mut text).unwrap();
        assert!(child.wait().unwrap().success() && text.contains("Cycles run: 900"), "{name}");
        assert!(text.len() > 1 << 18, "{}", text.len());
    }
}
