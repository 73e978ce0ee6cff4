//! Fuzzes board files. A file must either be playable, or be rejected with exit status 1.

#![no_main]

use tiltyard_fuzz::{run, write};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let args = format!("knight --board '{}'", write("board.txt", file).display());
    let played = run(&args, b"U9\nR2\nundo\nredo\nhelp\nreplay");
    assert_eq!(played.status(), u8::from(!played.text().contains("Make your move:")));
});
