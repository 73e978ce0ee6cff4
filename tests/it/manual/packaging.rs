//! The size of the examples, and the layout of the packages.

use std::fs::read_to_string;
use std::path::PathBuf;

use crate::support::project;

#[test]
fn a_perk_and_a_queen_each_take_under_forty_lines() {
    for example in ["examples/perk.rs", "examples/queen.rs"] {
        assert!(read_to_string(project(example)).unwrap().lines().count() < 40, "{example}");
    }
}

/// `cargo install --git` searches every folder that is not hidden, and must find only one binary.
#[test]
fn only_one_visible_package_has_a_binary() {
    let folders = std::fs::read_dir(project("")).unwrap().map(|entry| entry.unwrap().path());
    let mut packages = folders.filter(|folder| folder.join("Cargo.toml").exists());
    let has_program = |folder: PathBuf| {
        let manifest = read_to_string(folder.join("Cargo.toml")).unwrap();
        manifest.contains("[[bin]]")
            || ["src/main.rs", "src/bin"].iter().any(|path| folder.join(path).exists())
    };
    assert!(has_program(project("")) && !packages.any(has_program));
}

/// A package cannot include a file from outside its folder, so the games have their own copy.
#[test]
fn the_sample_warriors_file_is_the_same_as_the_games_copy() {
    let read = |file| read_to_string(project(file)).unwrap();
    assert_eq!(read("warriors.txt"), read("games/src/warriors/sample.txt"));
}
