//! Fuzzes the names of the files in a class's download, one on each line. Only a Rust file can be
//! an answer, and two files must never replace each other.

#![no_main]

// The grader's crate would bring its whole WebAssembly interpreter.
#[expect(dead_code, reason = "only the grader reads some of the fields")]
#[path = "../../exercises/grader/src/class/names.rs"]
mod names;

use names::{AnswerName, Upload, is_rust, replaces};

libfuzzer_sys::fuzz_target!(|lines: &str| {
    let exercises = ["state1", "state12", "parking", "my_shapes2"].map(String::from);
    let paths: Vec<Vec<_>> =
        lines.lines().map(|path| path.split('/').map(String::from).collect()).collect();
    for name in paths.iter().flatten() {
        assert!(AnswerName::parse(name, &exercises).is_none() || is_rust(name));
        assert!(Upload::parse(name).is_none_or(|upload| name.starts_with(&upload.owner.name)));
    }
    for [a, b] in paths.array_windows() {
        assert!(!(replaces(a, b) && replaces(b, a)));
    }
});
