//! Fuzzes the knight's prompt, including groups of moves. No line may make the program fail, and
//! the game must still load after it is saved.

#![no_main]

use libfuzzer_sys::Corpus;
use tiltyard_fuzz::{assert_loads, run};

libfuzzer_sys::fuzz_target!(|lines: &str| -> Corpus {
    // These words can reach files outside the sandbox, or other games. With NUL bytes, the input
    // could contain them as UTF-16.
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
