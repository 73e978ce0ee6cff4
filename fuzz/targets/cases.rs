//! Fuzzes the files with a challenge's cases. A file must either be rejected, or have cases that
//! stay the same when they are written and read again.

#![no_main]

use tiltyard_learn::course::cases::{Case, parse};

libfuzzer_sys::fuzz_target!(|file: &str| {
    let Ok(cases) = parse(file) else { return };
    assert!(!cases.is_empty());
    let write =
        |Case { title, input, expected }: &Case| format!("=== {title}\n{input}---\n{expected}");
    let written: String = cases.iter().map(write).collect();
    assert_eq!(parse(&written).expect("valid cases"), cases);
});
