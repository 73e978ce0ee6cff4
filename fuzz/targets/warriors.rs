//! Any bytes as a warriors file: it runs, or says why not, and leaves a roster that loads.

#![no_main]

use tiltyard_fuzz::{assert_loads, run, write};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    write("after.json", b"");
    let flags = ["--weapons", "--dialect nobles", "", ""][file.len() % 4];
    let played = run(&format!("warriors - --save after {flags}"), file);
    assert_eq!(played.status() == 0, !played.errors().contains("error: "));
    assert_loads("after");
});
