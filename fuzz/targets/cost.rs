//! Fuzzes the cost measure with two Rust files, which a NUL character separates. A file must either
//! be rejected, or cost nothing when it is compared with itself. A change must cost something in
//! both directions or in neither.

#![no_main]

use tiltyard_cost::{Cost, Design};

libfuzzer_sys::fuzz_target!(|files: &str| {
    let (old, new) = files.split_once('\0').unwrap_or((files, ""));
    let [Ok(old), Ok(new)] = [old, new].map(Design::parse) else { return };
    assert_eq!(Cost::between(&old, &old).places, []);
    let (forward, backward) = (Cost::between(&old, &new), Cost::between(&new, &old));
    assert_eq!(forward.places.is_empty(), backward.places.is_empty());
    assert!(forward.figures().lines_added <= new.line_count());
});
