//! The shape of the source: imports run one way, and each file says what it is for.

use std::fs::read_to_string;

use crate::support::{files, project};

#[track_caller]
fn assert_unmentioned(folder: &str, words: &[&str]) {
    let sources = files(&project(folder), ".rs");
    assert!(!sources.is_empty());
    for file in sources {
        let is_test =
            file.iter().any(|part| ["tests", "tests.rs"].iter().any(|name| part == *name));
        let source = read_to_string(&file).unwrap();
        let found = words.iter().find(|word| !is_test && source.contains(**word));
        assert_eq!(found, None, "in {}", file.display());
    }
}

#[test]
fn the_shell_names_no_game() {
    assert_unmentioned("src/shell", &["games::", "ants::", "\"ants", "knight", "warrior"]);
}

#[test]
fn a_game_uses_only_the_public_api_and_no_other_game() {
    for (game, others) in [
        ("ants", ["knight::", "warriors::"]),
        ("knight", ["ants::", "warriors::"]),
        ("warriors", ["ants::", "knight::"]),
    ] {
        assert_unmentioned(
            &format!("src/games/{game}"),
            &[&others[..], &["tiltyard_patterns", "shell::"]].concat(),
        );
    }
    assert_unmentioned("examples", &["tiltyard_patterns"]);
}

#[test]
fn every_source_file_opens_with_what_it_is_for() {
    for folder in ["src", "patterns/src", "tests", "examples", "benches"] {
        for file in files(&project(folder), ".rs") {
            assert!(read_to_string(&file).unwrap().starts_with("//! "), "{}", file.display());
        }
    }
}

#[test]
fn a_perk_takes_under_forty_lines() {
    assert!(read_to_string(project("examples/perk.rs")).unwrap().lines().count() < 40);
}

/// `cargo install --git` searches every folder that is not hidden, and needs one choice.
#[test]
fn only_one_package_in_sight_has_a_program() {
    let folders = std::fs::read_dir(project("")).unwrap().map(|entry| entry.unwrap().path());
    let mut packages = folders.filter(|folder| folder.join("Cargo.toml").exists());
    assert!(packages.all(|folder| folder.ends_with("patterns")));
}
