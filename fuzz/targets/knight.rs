//! Any lines at the knight's prompt, groups among them: a mistake costs nothing, and the game still loads.

#![no_main]

use libfuzzer_sys::Corpus;
use tiltyard_fuzz::{assert_loads, run};

libfuzzer_sys::fuzz_target!(|lines: &str| -> Corpus {
    // These words lead out of the sandbox's folder or to other games. NUL would hide them as UTF-16.
    let lower = lines.to_lowercase();
    if ["save", "load", "menu", "\0"].iter().any(|word| lower.contains(word)) {
        return Corpus::Reject;
    }
    let game = ["--puzzle 1", "--seed 1 --size 3x5 --difficulty hard"][lines.len() % 2];
    let played = run(&format!("knight {game} --save after"), lines.as_bytes());
    assert_eq!(played.status(), 0);
    assert_loads("after");
    Corpus::Keep
});
