//! Any bytes as a warriors file: it runs, or says why not, and leaves a roster that loads.

#![no_main]

use tiltyard_fuzz::{assert_loads, run};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let weapons = if file.len().is_multiple_of(4) { "--weapons" } else { "" };
    let played = run(&format!("warriors - --save after {weapons}"), file);
    assert_eq!(played.status() == 0, !played.errors().contains("error: "));
    assert_loads("after");
});
