//! Fuzzes saves. A save must either be rejected with exit status 1, or play, save and load again.

#![no_main]

use tiltyard_fuzz::{assert_loads, run, write};

const PLAY: &[u8] =
    b"2 3\ninspect 5\ninspect hill 1\nrewind\n2(U1 F)\nundo 2\nredo\nreplay\nscore\n\
    puzzles\npuzzle 2\nrestart\nHire Lot Ada\nBattle Ada Bors\nBattle Lot Uther\nStatus\ncalls";

libfuzzer_sys::fuzz_target!(|save: &[u8]| {
    write("edited.json", save);
    write("after.json", b"");
    let played = run("load edited --save after", PLAY);
    if played.status() == 0 {
        assert_loads("after");
    } else {
        assert!(
            played.status() == 1 && played.errors().contains("cannot load"),
            "{}",
            played.errors()
        );
    }
});
