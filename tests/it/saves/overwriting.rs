//! No command overwrites a file or loses a game unless it was asked to.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;

use rustix::process::Signal;

use crate::pty::Terminal;
use crate::support::{ENDLESS, Folder, KNIGHT, THREE_GAMES, save_after, signal};

/// Starts a program in `folder` for each seed, sends SIGTERM to all of them at once, and checks
/// that every game was saved.
pub fn race_autosaves(folder: &Folder, seeds: std::ops::Range<u64>) {
    let start = |seed| Terminal::start(folder, &format!("ants --size 9x9 --seed {seed}"));
    let mut terminals: Vec<_> = seeds.clone().map(start).collect();
    let play = |terminal: &mut Terminal| {
        terminal
            .wait_for("ants>")
            .press("run 1\r")
            .wait_for_prompt("best", "ants>")
            .child
            .process_id()
            .unwrap()
    };
    let processes: Vec<_> = terminals.iter_mut().map(play).collect();
    for process in processes {
        signal(process, Signal::TERM);
    }
    for terminal in &mut terminals {
        assert_eq!(terminal.wait_for("Autosaved").wait_for_exit(), 143);
    }
    let seed_of = |name: &String| {
        let farm = &folder.json(&format!("saves/{name}"))["games"]["ants"]["state"]["ants.farm"];
        farm["seed"].as_str().unwrap().parse::<u64>().unwrap()
    };
    let kept: BTreeSet<_> = folder.names("saves").iter().map(seed_of).collect();
    assert!(kept.is_superset(&seeds.clone().collect()), "{seeds:?} are not all in {kept:?}");
}

#[test]
fn more_programs_than_autosave_slots_exit_together_and_lose_nothing() {
    race_autosaves(&Folder::new(), 0..8);
}

#[test]
fn unreadable_input_leaves_the_save_unchanged() {
    let folder = Folder::new();
    folder.run("ants --seed 1 --save a", "").ok();
    folder.write("army/a.txt", "");
    let old = folder.read("saves/a.json");
    for input in ["army", "nowhere.txt", "saves/a.json"] {
        folder.shell(&format!("tiltyard warriors {input} --save a")).fails(1, "read");
        assert_eq!(folder.read("saves/a.json"), old, "{input}");
    }
    assert_eq!(folder.names("saves"), ["a.json"]);
}

#[test]
fn a_failed_command_backs_up_the_save_that_it_replaces() {
    let old = save_after("warriors -", "Warrior Ada 9");
    for (command, cause) in [
        ("tiltyard warriors - --save a <saves", "cannot read"),
        ("printf 'warriors\\nrun saves\\n' | tiltyard --save a", "cannot read"),
        ("printf 'load b\\nwarriors\\nsave a\\nsave a\\n' | tiltyard", "cannot load"),
        ("printf 'W\\0\\0\\0' | tiltyard warriors - --save a", "save it as UTF-8"),
        ("echo Rubbish | tiltyard warriors - --save a", "unknown verb"),
    ] {
        let folder = Folder::new();
        folder.write("saves/a.json", &old);
        folder.shell(command).fails(1, cause);
        assert_eq!(folder.names("saves"), ["a.json", "a.kept-1.json"], "{command}");
        assert_eq!(folder.read("saves/a.kept-1.json"), old);
    }
}

#[test]
fn a_save_that_the_new_one_does_not_supersede_is_backed_up_with_a_message() {
    let farm = save_after(ENDLESS, "");
    let newer = farm.replace("\"version\":1", "\"version\":99");
    let of_a_plugin = farm.replace("\"plugins\":[", "\"plugins\":[\"chess\",");
    for (old, args, reason) in [
        (&farm, "warriors -", "holds ants (cycle 0"),
        (&newer, ENDLESS, "newer format"),
        (&of_a_plugin, ENDLESS, "needs other plugins"),
    ] {
        let folder = Folder::new();
        folder.write("saves/a.json", old);
        let outcome = folder.run(&format!("{args} --save a"), "");
        outcome.fails(0, reason);
        outcome.fails(0, "kept as saves/a.kept-1.json");
        assert_eq!(&folder.read("saves/a.kept-1.json"), old);

        folder.run(&format!("{args} --save a"), "").ok();
        assert_eq!(folder.names("saves"), ["a.json", "a.kept-1.json"]);
    }
}

#[test]
fn a_file_is_recognised_through_hard_and_symbolic_links() {
    let folder = Folder::new();
    folder.write("w.txt", "Warrior Ada 5\n");
    folder.write("b.txt", "$ . 1\n");
    folder.run("ants --seed 1 --save a", "").ok();
    for (input, command) in [
        ("w.txt", "warriors w.txt --events"),
        ("b.txt", "knight --board b.txt --events"),
        ("saves/a.json", "load a --events"),
        ("saves/a.json", "ants --save a --events"),
    ] {
        let old = folder.read(input);
        fs::hard_link(folder.path(input), folder.path("hard")).unwrap();
        symlink(input, folder.path("soft")).unwrap();
        for name in ["hard", "soft"] {
            folder.run(&format!("{command} {name}"), "").fails(1, "cannot write");
            assert_eq!(folder.read(input), old, "{command} {name}");
            fs::remove_file(folder.path(name)).unwrap();
        }
    }
}

#[test]
fn a_rejected_command_writes_nothing() {
    let folder = Folder::new();
    folder.write("old", "kept");
    for command in [
        "ants --size 0x0 --events old",
        "ants --size 4x4 --hills 99 --events old",
        "warriors nowhere.txt --events old",
        "knight --board nowhere.txt --events old",
        "load nothing --events old",
        "ants --save nowhere/a.json --events old",
        "ants --runs 2 --vary hills=2,0 --csv old",
        "ants --runs 2 --csv old --series nowhere/a.csv",
        "ants --runs 2 --csv new --series .",
        "ants --cycles 1 --events old --series nowhere/a.csv",
        "ants --cycles 1 --events old --series .",
    ] {
        assert_ne!(folder.run(command, "").status, Some(0), "{command}");
        assert_eq!((folder.read("old"), folder.names("")), ("kept".into(), vec!["old".into()]));
    }
}

#[test]
fn a_program_does_not_read_what_it_is_writing() {
    let folder = Folder::new();
    let outcome = folder.run("--events e.jsonl", "warriors\nWarrior Ada 1\nrun e.jsonl\n");
    outcome.fails(1, "e.jsonl: error: cannot read: this command writes to that file");
    folder.write("w.txt", "Status\n");
    for input in ["w.txt", "- <w.txt"] {
        folder.shell(&format!("tiltyard warriors {input} >>w.txt")).fails(1, "writes to that file");
    }
}

#[test]
fn an_output_that_is_a_standard_stream_is_written_through_it() {
    let folder = Folder::new();
    for (flags, expected) in [
        ("--events log >>log", "ants::founded"),
        ("--events /dev/stderr 2>>log", "ants::founded"),
        ("--runs 3 --csv log >>log", "seed,size"),
    ] {
        folder.write("log", "precious\n");
        folder.shell(&format!("tiltyard ants --seed 1 --cycles 5 {flags}")).ok();
        let log = folder.read("log");
        assert!(log.starts_with("precious\n") && log.contains(expected), "{flags}");
    }
}

#[test]
fn a_dangling_link_is_followed() {
    let folder = Folder::new();
    for (link, command) in [
        ("save.json", "ants --save"),
        ("events", "ants --cycles 1 --events"),
        ("table", "ants --runs 1 --cycles 1 --csv"),
    ] {
        symlink(format!("real-{link}"), folder.path(link)).unwrap();
        folder.run(&format!("{command} {link}"), "").ok();
        assert!(folder.path(link).is_symlink() && !folder.read(&format!("real-{link}")).is_empty());
    }
}

#[test]
fn the_main_menu_lists_the_saves_of_earlier_games() {
    let folder = Folder::new();
    folder.run("--seed 7 --save autosave", THREE_GAMES).ok();
    Terminal::start(&folder, KNIGHT).move_and_quit();
    let menu = folder.run("", "").ok();
    let (latest, earlier) =
        menu.split_once("continue").unwrap().1.split_once("load autosave-1").unwrap();
    assert!(latest.contains("knight (") && !latest.contains("ants ("), "{menu}");
    assert!(["ants (cycle 60", "knight (", "warriors ("].iter().all(|game| earlier.contains(game)));

    for seed in 1..=5 {
        let knight = format!("knight --seed {seed} --size 3x5 --difficulty easy");
        Terminal::start(&folder, &knight).move_and_quit();
    }
    let menu = folder.run("", "").ok();
    assert!(menu.split_once("load autosave-4.kept-1").unwrap().1.contains("ants (cycle 60"));
}
