//! Tests of the search for a method's source, in invented crates.

use std::panic::Location;

use super::*;
use crate::trace::{Call, CallStack, Pattern};

const TRAIT: &str = "trait Fighter {\nfn name();\nfn strike() {}\n}";
const SHIELD: &str = "struct Shield;\nimpl Fighter for Shield {\nfn name() {}\n}";
const OTHER: &str =
    "impl Shield { fn strike() {} }\nimpl Fighter for Shield {\n\nfn strike() {}\n}";

fn sources(registered: Origin) -> Sources {
    let known = move |name, files: &[(&str, &'static str)]| CrateSource {
        name,
        files: files.iter().map(|&(path, text)| SourceFile::new(path.as_ref(), text)).collect(),
        registrations: vec![registered],
    };
    Sources::new(move || {
        vec![
            known("farm", &[("/deps/farm-1.0/src/lib.rs", TRAIT)]),
            known("mine", &[]),
            known("mine", &[("src/main.rs", SHIELD), ("src/old/mod.rs", OTHER)]),
            known("lost", &[]),
        ]
    })
}

fn place(sources: &Sources, call: Call) -> String {
    let place = sources.line_of(&CallStack::default().enter(Pattern::Decorator, call)).unwrap();
    place.to_string()
}

#[test]
fn a_call_points_at_its_types_method_or_else_at_the_default() {
    let sources = sources(Location::caller());
    let place = |receiver, method| place(&sources, Call::new(receiver, method));
    assert_eq!(place("mine::Shield", "Fighter::name"), "src/main.rs:3");
    assert_eq!(place("mine::Shield", "Fighter::strike"), "farm-1.0/src/lib.rs:3");
    assert_eq!(place("mine::old::Shield<u8>", "Fighter::strike"), "src/old/mod.rs:4");
    assert_eq!(place("mines_library::Shield", "Fighter::name"), "src/main.rs:3");
}

#[test]
fn the_right_one_of_several_similar_blocks_is_chosen() {
    let (registered, method) = (Location::caller(), "impl Shield { fn new() {} }");
    let both = "impl Fighter for Shield {}\nimpl Debug for Shield {}\nimpl Shield {}\n\
        impl Fighter for Sword { fn strike() {} }\ntrait Other { fn strike() {} }\n\
        trait Fighter { fn strike() {} }";
    let found = |files: [(&'static str, &'static str); 2], receiver, method| {
        let files = files.map(|(path, text)| SourceFile::new(path.as_ref(), text)).into();
        let mine = CrateSource { name: "mine", files, registrations: vec![registered] };
        place(&Sources::new(|| vec![mine]), Call::new(receiver, method))
    };
    let deep = [("src/a/x.rs", method), ("src/b/x.rs", method)];
    assert_eq!(found(deep, "mine::a::Shield", "new"), "src/a/x.rs:1");
    let own = [(file!(), method), ("src/b.rs", method)];
    assert_eq!(found(own, "mine::Shield", "new"), format!("{}:1", file!()));

    let files = [("src/b.rs", method), ("src/lib.rs", both)];
    assert_eq!(found(files, "mine::Shield", "new"), "src/b.rs:1");
    assert_eq!(found(files, "mine::Shield", "Fighter::strike"), "src/lib.rs:6");
}

#[test]
fn without_source_a_call_points_at_the_closest_known_line() {
    let registered = Location::caller();
    let (sources, inside) = (sources(registered), Location::caller());
    let call = || Call::new("lost::Shield", "Fighter::strike");
    assert_eq!(place(&sources, call()), format!("{}:{}", file!(), registered.line()));
    assert_eq!(place(&sources, call().near(inside)), format!("{}:{}", file!(), inside.line()));
}

#[test]
fn the_frameworks_own_source_is_always_there() {
    let (sources, here) = (Sources::default(), SourceLine::of(Location::caller()));
    let Excerpt { lines, function, .. } = sources.excerpt(&here).unwrap();
    assert_eq!(function, Some(here.line - 1..=here.line + 6));
    let line: String = lines[here.line as usize - 1].iter().map(|span| &*span.text).collect();
    assert!(line.starts_with("    let (sources, here) ="), "{line}");
    assert!(sources.excerpt(&SourceLine { file: "no.rs".into(), line: 1 }).is_none());
}

#[test]
fn a_calls_site_is_the_line_with_its_method_in_the_function_that_traced_it() {
    let site = |call: Call| {
        let Step::Call(_, request) = CallStack::default().enter(Pattern::State, call) else {
            panic!()
        };
        Sources::default().call_site(&request).map(|place| place.line)
    };
    let line = line!().pow(1);
    let here = Location::caller();
    assert_eq!(site(Call::new("u32", "pow").called_near(here)), Some(line));
    assert_eq!(site(Call::new("Sources", "excerpt").called_near(here)), None);
    assert_eq!(site(Call::new("u32", "pow")), None);
}

#[test]
fn a_file_returns_its_text() {
    assert_eq!(SourceFile::new("a.rs".as_ref(), SHIELD).text(), SHIELD);
}

#[test]
fn only_absolute_paths_are_shortened() {
    let short = |file: &str| SourceLine { file: file.into(), line: 1 }.short_file().to_owned();
    assert_eq!(short("/a/src/index/tiltyard/src/terminal/x.rs"), "tiltyard/src/terminal/x.rs");
    assert_eq!(short("crates/mine/src/x.rs"), "crates/mine/src/x.rs");
}
