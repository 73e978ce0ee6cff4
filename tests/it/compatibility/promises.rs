//! Released flags and events must never be removed. The files in `tests/promises` list them.
//!
//! `BLESS=1` adds new items to the lists, and never removes any.

use std::collections::BTreeSet;
use std::fs;

use tiltyard::ants::{Orders, Report, Temperament, TemperamentKind};
use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins, Plugin, Registrar};

use crate::support::{Folder, THREE_GAMES, events, is_blessing, project};

fn promised(list: &str) -> BTreeSet<String> {
    let lines = fs::read_to_string(project("tests/promises").join(list)).unwrap();
    lines.lines().map(String::from).collect()
}

#[track_caller]
fn assert_matches_list(list: &str, present: &BTreeSet<String>) {
    let (path, mut promised) = (project("tests/promises").join(list), promised(list));
    if is_blessing() {
        promised.extend(present.iter().cloned());
        fs::write(&path, promised.iter().flat_map(|line| [line, "\n"]).collect::<String>())
            .unwrap();
    }
    assert_eq!(
        promised.difference(present).collect::<Vec<_>>(),
        [""; 0],
        "these were released, but are now missing"
    );
    assert_eq!(
        present.difference(&promised).collect::<Vec<_>>(),
        [""; 0],
        "these are new; BLESS=1 adds them to the list"
    );
}

#[test]
fn no_command_or_flag_is_removed() {
    let (folder, mut flags) = (Folder::new(), BTreeSet::new());
    for command in
        ["", "ants", "knight", "warriors", "load", "saves", "explain", "plugins", "completions"]
    {
        let help = folder.run(&format!("{command} --help"), "").ok();
        let found =
            help.lines().filter_map(|line| line.strip_prefix("      --")?.split([' ', '[']).next());
        flags.extend(found.map(|flag| format!("tiltyard {command} --{flag}").replace("  ", " ")));
    }
    assert_matches_list("flags.txt", &flags);
}

/// A queen who sends her guards out and recalls them, which no built-in queen does.
#[derive(serde::Serialize, serde::Deserialize)]
struct Hesitant;

#[typetag::serde]
impl Temperament for Hesitant {
    fn name(&self) -> &'static str {
        "hesitant"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        match report.parties().next() {
            Some(party) => Orders::breed(1, 1).recall(party),
            None => Orders::breed(1, 1).send(1, report.nearest().at()),
        }
    }
}

impl Plugin for Hesitant {
    fn name(&self) -> &'static str {
        "hesitant"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("", || Box::new(Self)));
    }
}

#[test]
fn no_event_or_field_is_removed() {
    let folder = Folder::new();
    folder.write("board", "1\n$");
    folder.write("walled", "1##$##");
    let play = format!(
        "{THREE_GAMES}redo\nU9\nhint\nsolve\nhistory\npar\nscore\nseed\nrestart\nmenu\nants\nduel ram vs plain\nrun all\nmenu\n\
         warriors\nredo\nStatus\nNope\nsave\nmenu\nnew warriors --weapons\nWarrior A B 1\nmenu\n\
         new trails --size 14x20 --food 1 --queens warlike,balanced --seed 2\nshow every 0\nrun 250\nmenu\n\
         new trails --queens rung5,rung3 --seed 2\nshow every 0\nrun 60\nmenu\n\
         new knight --puzzle 1\nU1 F\nmenu\nnew knight --board board\nF\nknight --board walled\nsolve\n"
    );
    let mut fields = BTreeSet::new();
    let built_in = folder.run("--seed 7 --xray --events - --events-level trace", &play).out;
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(Hesitant)).unwrap();
    let war = "ants --rules trails --queens hesitant,rung1 --seed 1 --cycles 30 --events -";
    for event in events(&(built_in + sandbox.pipe(war, b"").text())) {
        let names = event.as_object().unwrap().keys().filter(|field| *field != "event");
        fields.extend(names.map(|field| format!("{} {field}", event["event"].as_str().unwrap())));
    }
    assert_matches_list("events.txt", &fields);
}
