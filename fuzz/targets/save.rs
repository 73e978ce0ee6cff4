//! Any bytes as a save: it is refused with status 1, or it plays, saves and loads again.

#![no_main]

use tiltyard_fuzz::{assert_loads, run, write};

const PLAY: &[u8] = b"2 2\ninspect 5\nU1\nundo\nundo\nredo\nreplay\nBattle Ada Bors\nStatus";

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
