//! What has been released must stay. Each file in `tests/promises` lists things of one kind.
//!
//! `BLESS=1` adds new things to the lists, and never takes any away.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::support::{Folder, THREE_GAMES, events, files, is_blessing, project};

#[track_caller]
fn hold(list: &str, present: &BTreeSet<String>) {
    let path = project("tests/promises").join(list);
    let mut promised: BTreeSet<_> =
        fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
    if is_blessing() {
        promised.extend(present.iter().cloned());
        fs::write(&path, promised.iter().flat_map(|line| [line, "\n"]).collect::<String>())
            .unwrap();
    }
    assert_eq!(
        promised.difference(present).collect::<Vec<_>>(),
        [""; 0],
        "these were released, and are gone"
    );
    assert_eq!(
        present.difference(&promised).collect::<Vec<_>>(),
        [""; 0],
        "these are new; BLESS=1 promises them"
    );
}

#[test]
fn no_command_or_flag_goes_away() {
    let (folder, mut flags) = (Folder::new(), BTreeSet::new());
    for command in
        ["", "ants", "knight", "warriors", "load", "saves", "explain", "plugins", "completions"]
    {
        let help = folder.run(&format!("{command} --help"), "").ok();
        let found =
            help.lines().filter_map(|line| line.strip_prefix("      --")?.split([' ', '[']).next());
        flags.extend(found.map(|flag| format!("tiltyard {command} --{flag}").replace("  ", " ")));
    }
    hold("flags.txt", &flags);
}

#[test]
fn no_event_or_field_goes_away() {
    let folder = Folder::new();
    folder.write("board", "1\n$");
    folder.write("walled", "1##$##");
    let play = format!(
        "{THREE_GAMES}redo\nU9\nhint\nsolve\nhistory\nmenu\nants\nduel ram vs plain\nrun all\nmenu\n\
         warriors\nredo\nStatus\nNope\nsave\nmenu\nnew warriors --weapons\nWarrior A B 1\nmenu\n\
         new knight --board board\nF\nknight --board walled\nsolve\n"
    );
    let mut fields = BTreeSet::new();
    for event in events(&folder.run("--seed 7 --xray --events - --events-level trace", &play).out) {
        let names = event.as_object().unwrap().keys().filter(|field| *field != "event");
        fields.extend(names.map(|field| format!("{} {field}", event["event"].as_str().unwrap())));
    }
    hold("events.txt", &fields);
}

/// The examples hold the signatures; this holds every name, as rustdoc lists them.
#[test]
#[ignore = "slow: builds the documentation"]
fn no_public_item_goes_away() {
    let target = project("target/api");
    assert!(
        Command::new(env!("CARGO"))
            .args(["doc", "--quiet", "--no-deps", "--lib", "-p", "tiltyard", "--target-dir"])
            .arg(&target)
            .status()
            .unwrap()
            .success()
    );
    let (root, mut items) = (target.join("doc/tiltyard"), BTreeSet::new());
    for file in files(&root, ".html") {
        let (page, name) = (
            fs::read_to_string(&file).unwrap(),
            file.strip_prefix(&root).unwrap().with_extension(""),
        );
        let name = name.to_string_lossy().replace('\\', "/");
        if !name.contains('.') || page.contains("http-equiv=\"refresh\"") {
            continue;
        }
        let own =
            ["trait-implementations", "synthetic-implementations", "implementors", "foreign-impls"]
                .iter()
                .fold(&*page, |page, section| {
                    page.split(&format!("<h2 id=\"{section}\"")).next().unwrap()
                });
        let members = own.split("<section id=\"").skip(1).filter_map(|rest| rest.split('"').next());
        items.extend(
            members
                .filter(|id| id.contains('.') && !id.starts_with("impl"))
                .map(|id| format!("{name} {id}")),
        );
        items.insert(name);
    }
    hold("api.txt", &items);
}
