//! Fuzzes warriors files. A file must either run or report an error, and the roster that is saved
//! afterwards must load.

#![no_main]

use tiltyard_fuzz::{assert_loads, run, write};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    write("after.json", b"");
    let flags = ["--weapons", "--dialect nobles", "", ""][file.len() % 4];
    let played = run(&format!("warriors - --save after {flags}"), file);
    assert_eq!(played.status() == 0, !played.errors().contains("error: "));
    assert_loads("after");
});
