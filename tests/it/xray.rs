//! The x-ray, from the command line and from a prompt.

use std::collections::BTreeSet;

use tiltyard::Pattern;

use crate::support::{Folder, THREE_GAMES, events, project};

fn patterns(out: &str) -> BTreeSet<&str> {
    out.lines().filter_map(|line| line.strip_prefix("  [")?.split(']').next()).collect()
}

#[test]
fn every_pattern_shows_between_the_games_own_lines_with_a_real_line_of_source() {
    let folder = Folder::new();
    let [plain, xrayed] = ["", "--xray"]
        .map(|flag| folder.run(&format!("--seed 7 --save a {flag}"), THREE_GAMES).ok());
    assert_eq!(patterns(&xrayed), Pattern::ALL.iter().map(|pattern| pattern.name()).collect());
    let (xray, rest): (Vec<_>, Vec<_>) = xrayed.lines().partition(|line| line.starts_with("  ["));
    assert!(rest.into_iter().eq(plain.lines()));

    let places: BTreeSet<_> =
        xray.iter().map(|line| line.rsplit(' ').next().unwrap().split_once(':').unwrap()).collect();
    for (file, line) in places {
        let source = std::fs::read_to_string(project(file)).unwrap();
        assert!(
            source.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap().contains('('),
            "{file}:{line}"
        );
    }
}

#[test]
fn it_can_be_limited_and_switched_at_the_prompt() {
    let folder = Folder::new();
    assert_eq!(
        patterns(&folder.run("ants --cycles 9 --xray=builder,strategy", "").ok()),
        ["builder", "strategy"].into()
    );
    let out =
        folder.run("--seed 1", "warriors\nxray command\nWarrior A 1\nxray off\nWarrior B 1\n").ok();
    assert!(out.contains("execute Warrior A") && !out.contains("execute Warrior B"));
    assert_eq!(patterns(&out), ["command"].into());
}

#[test]
fn the_prompts_switch_reaches_the_events_file_and_loses_nothing_in_it() {
    let folder = Folder::new();
    let lines = "warriors\nWarrior A 1\nxray command\nWarrior B 1\nxray off\nWarrior C 1\n";
    folder.run("--events e", lines).ok();
    let events = events(&folder.read("e"));
    let names: Vec<_> = events.iter().map(|event| event["event"].as_str().unwrap()).collect();
    let created = "warriors::created";
    assert_eq!(names, [created, "pattern::command", created, created]);
}
