//! Fuzzes the CSV file for `--resume`. It must either be rejected and left unchanged, or completed.

#![no_main]

use std::fs::read;

use tiltyard_fuzz::{run, write};

/// The command that produced the frozen CSV file in the tests.
const COMMAND: &str = "ants --seed 1 --size 8x8 --cycles 60 --runs 3 --vary rules=classic,trails";

libfuzzer_sys::fuzz_target!(|table: &[u8]| {
    let file = write("table.csv", table);
    let resume = || run(&format!("{COMMAND} --jobs 1 --csv '{}' --resume", file.display()), b"");
    let first = resume();
    let after = read(&file).expect("the table");
    if first.errors().contains("table.csv") {
        assert_eq!(first.status(), 1);
        assert_eq!(after, table);
    } else {
        assert!(first.status() == 0 || first.errors().contains("panic"), "{}", first.errors());
        assert_eq!(resume().text(), first.text());
        assert_eq!(read(&file).expect("the table"), after, "a complete table must not change");
    }
});
