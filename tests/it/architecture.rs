//! The shape of the source: imports run one way, and each file says what it is for.

use std::collections::BTreeSet;
use std::fs::read_to_string;
use std::path::PathBuf;

use crate::imports::{Sources, among_children, circles, path};
use crate::support::{files, project};

const PATTERNS: [&str; 8] =
    ["plugin", "builder", "factory", "decorator", "command", "composite", "observer", "memento"];

#[test]
fn no_two_files_and_no_two_folders_use_each_other() {
    let graph = Sources::of_the_project().graph();
    let chain = &graph[&path("tiltyard::session::chain")];
    assert!(chain.contains(&path("tiltyard_patterns::support::problem")), "{chain:?}");
    for parent in graph.keys() {
        assert_eq!(circles(among_children(&graph, parent)), [""; 0]);
    }
    assert_eq!(circles(graph), [""; 0]);
}

/// Otherwise two files could call each other with no import to show for it.
#[test]
fn a_types_methods_stand_in_its_own_file() {
    let sources = Sources::of_the_project();
    for (name, module) in &sources.0 {
        let home = |extended: &String| sources.home(name, std::slice::from_ref(extended));
        let homes = module.extended.iter().filter_map(home);
        assert_eq!(homes.filter(|home| home != name).count(), 0, "in {}", name.join("::"));
    }
}

#[test]
fn imports_run_one_way() {
    let in_patterns = |names: &[&str]| -> Vec<_> {
        names.iter().map(|name| format!("tiltyard_patterns::{name}")).collect()
    };
    // `text` and `unstable` only re-export parts of the framework.
    let framework =
        || ["tiltyard_patterns", "tiltyard::text", "tiltyard::unstable"].map(String::from).to_vec();
    let mut rules = vec![
        ("tiltyard_patterns::support".to_owned(), vec![]),
        ("tiltyard_patterns::trace".into(), in_patterns(&["support"])),
        ("tiltyard::session".into(), framework()),
        ("tiltyard::terminal".into(), [framework(), vec!["tiltyard::session".into()]].concat()),
        ("tiltyard::web".into(), [framework(), vec!["tiltyard::session".into()]].concat()),
    ];
    let below_the_engine = in_patterns(&[&PATTERNS[..], &["support", "trace"]].concat());
    rules.extend(in_patterns(&PATTERNS).into_iter().map(|core| (core, below_the_engine.clone())));
    for game in ["ants", "knight", "warriors"] {
        rules.push((format!("tiltyard::games::{game}"), framework()));
    }

    let graph = Sources::of_the_project().graph();
    for (part, allowed) in rules {
        let inside: Vec<_> =
            graph.iter().filter(|(name, _)| name.starts_with(&path(&part))).collect();
        assert!(!inside.is_empty(), "{part}");
        for (name, used) in
            inside.into_iter().flat_map(|(name, all)| all.iter().map(move |one| (name, one)))
        {
            let is_allowed =
                allowed.iter().chain([&part]).any(|other| used.starts_with(&path(other)));
            assert!(is_allowed, "{} uses {}", name.join("::"), used.join("::"));
        }
    }
}

#[test]
fn a_game_reaches_the_framework_only_through_the_public_api() {
    let sources = Sources::of_the_project();
    let mut public = sources.0[&path("tiltyard")].exports.clone();
    public.extend(["games", "text", "unstable"].map(String::from));
    for (name, module) in
        sources.0.iter().filter(|(name, _)| name.starts_with(&path("tiltyard::games")))
    {
        for used in &module.paths {
            let is_private = used[0] == "tiltyard_patterns"
                || (used[0] == "crate" && !public.contains(&used[1]));
            assert!(!is_private, "{} uses {}", name.join("::"), used.join("::"));
        }
    }
}

#[test]
fn only_the_terminal_has_files_threads_and_a_clock() {
    let outside = ["fs", "env", "net", "process", "thread", "time::Instant", "time::SystemTime"];
    let outside = outside.map(|name| path(&format!("std::{name}")));
    let (sources, mut parts) = (Sources::of_the_project(), BTreeSet::new());
    for (name, module) in &sources.0 {
        let mut used = module.paths.iter().map(|used| sources.absolute(name, used));
        if used.any(|used| outside.iter().any(|outside| used.starts_with(outside))) {
            parts.insert(name[..2].join("::"));
        }
    }
    assert!(
        parts.iter().eq([
            "tiltyard::app",
            "tiltyard::main",
            "tiltyard::terminal",
            "tiltyard::testing"
        ]),
        "{parts:?}"
    );
}

/// An import is not the only way to know something: a name in a string would do too.
#[test]
fn the_framework_names_no_host_and_the_session_and_its_hosts_name_no_game() {
    let games = ["ants::", "\"ants", "knight", "warrior"];
    for (folder, words) in [
        ("patterns/src", &["shell"][..]),
        ("src/session", &games),
        ("src/terminal", &games),
        ("src/web", &games),
        ("web/page", &games),
        ("examples", &["tiltyard_patterns", "unstable"]),
    ] {
        for file in files(&project(folder), "") {
            let below = file.strip_prefix(project(folder)).unwrap().to_string_lossy();
            let source = read_to_string(&file).unwrap();
            let found =
                words.iter().find(|word| !below.contains("tests") && source.contains(**word));
            assert_eq!(found, None, "in {}", file.display());
        }
    }
}

#[test]
fn tricks_for_speed_stay_out_of_the_files_that_lessons_show() {
    let mut shown = BTreeSet::new();
    for lesson in files(&project("docs/lessons"), ".md") {
        let page = read_to_string(lesson).unwrap();
        let words = page.split([' ', '#', ':', '\n']).map(project);
        shown.extend(words.filter(|file| file.extension() == Some("rs".as_ref()) && file.exists()));
    }
    assert!(shown.len() > 15, "{shown:?}");
    for file in shown {
        let source = read_to_string(&file).unwrap();
        let tricks = ["hint::", ".warm(", "bitwise_bool", "wrapping_mul"];
        assert_eq!(
            tricks.iter().find(|trick| source.contains(**trick)),
            None,
            "{}",
            file.display()
        );
    }
}

#[test]
fn every_source_file_opens_with_what_it_is_for() {
    for folder in ["src", "patterns/src", "tests", "examples", "exercises", "benches", "web/build"]
    {
        for file in files(&project(folder), ".rs") {
            assert!(read_to_string(&file).unwrap().starts_with("//! "), "{}", file.display());
        }
    }
}

#[test]
fn a_perk_and_a_queen_each_take_under_forty_lines() {
    for example in ["examples/perk.rs", "examples/queen.rs"] {
        assert!(read_to_string(project(example)).unwrap().lines().count() < 40, "{example}");
    }
}

/// `cargo install --git` searches every folder that is not hidden, and needs one choice.
#[test]
fn only_one_package_in_sight_has_a_program() {
    let folders = std::fs::read_dir(project("")).unwrap().map(|entry| entry.unwrap().path());
    let mut packages = folders.filter(|folder| folder.join("Cargo.toml").exists());
    let has_program = |folder: PathBuf| {
        let manifest = read_to_string(folder.join("Cargo.toml")).unwrap();
        manifest.contains("[[bin]]")
            || ["src/main.rs", "src/bin"].iter().any(|it| folder.join(it).exists())
    };
    assert!(has_program(project("")) && !packages.any(has_program));
}
