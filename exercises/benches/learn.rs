//! How long a learner waits for a check, and a teacher for a class. Its name is `learn`.

#![allow(clippy::print_stdout, clippy::unwrap_used, reason = "a benchmark reports, and may stop")]

#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../tests/learn/support.rs"]
mod support;

use std::time::Instant;

use support::{Desk, names, ours};

const STUDENTS: usize = 60;

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn main() {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    if !words.all(|word| "learn".contains(&word)) {
        return;
    }
    let desk = Desk::new();
    let check = |name: &str| {
        desk.write(&format!("workbook/{name}.rs"), ours(&format!("solutions/{name}")));
        let once = || seconds(|| assert!(desk.run(&["check", name]).0));
        once().min(once())
    };
    let mut checks: Vec<_> = names().into_iter().map(|name| (check(&name), name)).collect();
    checks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [quickest, .., (slowest, name)] = &checks[..] else { return };
    let report = |what: &str, time: f64| {
        println!("learn: {what:<36} {time:>6.1} s {:>7.1}x the quickest check", time / quickest.0);
    };
    report(&format!("the quickest check, {}", quickest.1), quickest.0);
    report(&format!("the slowest check, {name}"), *slowest);

    // Files that are the same are checked once, so each student signs his.
    let lesson = name.trim_end_matches(['1', '2']);
    for (student, part) in (0..STUDENTS).flat_map(|student| [(student, 1), (student, 2)]) {
        let source = ours(&format!("solutions/{lesson}{part}"));
        desk.write(
            &format!("class/{student}/{lesson}{part}.rs"),
            format!("{source}// {student}\n"),
        );
    }
    let grade = || assert!(desk.grade(&["--only", lesson]).iter().all(|row| row[2] == "pass"));
    report(&format!("{STUDENTS} students' {lesson}"), seconds(grade));
}
