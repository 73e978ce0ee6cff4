//! The benchmarks. Each reports a ratio to a baseline that is measured in the same run.
//!
//! `cargo bench` runs them all, and `cargo bench -- WORD` runs those with that word in their name.

#![allow(clippy::print_stdout, clippy::unwrap_used, reason = "benchmarks print, and may panic")]
#![expect(clippy::cast_precision_loss, reason = "timings are far less precise than an f64")]

mod patterns;
mod process;
mod timeline;
mod tournament;
mod workloads;

use std::time::Instant;

/// Returns whether the command line selects this benchmark.
fn is_wanted(name: &str) -> bool {
    std::env::args().skip(1).filter(|word| !word.starts_with('-')).all(|word| name.contains(&word))
}

/// Returns how long `work` takes, not counting the time to drop its result.
fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let elapsed = start.elapsed();
    drop(result);
    elapsed.as_secs_f64()
}

/// Alternates the two measurements, and returns the minimum of each, since noise only adds time.
fn best_times(
    rounds: u32,
    mut ours: impl FnMut() -> f64,
    mut baseline: impl FnMut() -> f64,
) -> (f64, f64) {
    (0..rounds).fold((f64::MAX, f64::MAX), |(a, b), _| (a.min(ours()), b.min(baseline())))
}

fn report(name: &str, (ours, baseline): (f64, f64), note: &str) {
    let time = |seconds: f64| match seconds {
        ..1e-6 => format!("{:.1} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.0} ms", seconds * 1e3),
    };
    println!(
        "{name:<22} {:>10} {:>10} {:>7.2}x  {note}",
        time(ours),
        time(baseline),
        ours / baseline
    );
}

fn main() {
    println!("{:<22} {:>10} {:>10} {:>8}", "benchmark", "ours", "baseline", "ratio");
    patterns::run();
    workloads::run();
    tournament::run();
}
