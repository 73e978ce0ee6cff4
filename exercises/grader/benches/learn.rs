//! Measures the time to check one exercise, to grade a class, and to play its tournament.

#![allow(clippy::print_stdout, clippy::unwrap_used, reason = "a benchmark may print and panic")]

#[expect(dead_code, reason = "some helpers are used only by the tests")]
#[path = "../tests/learn/support.rs"]
mod support;

use std::time::Instant;

use support::{TestFolder, exercise_names, solution};

const STUDENTS: usize = 60;
const ENTRIES: usize = 20;

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn main() {
    let folder = TestFolder::new();
    let check = |name: &str| {
        folder.write(&format!("workbook/{name}.rs"), solution(name));
        let once = || seconds(|| assert_eq!(folder.run(&format!("check {name}")).0, 0));
        once().min(once())
    };
    let mut checks: Vec<_> =
        exercise_names().into_iter().map(|name| (check(&name), name)).collect();
    checks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [quickest, .., (slowest, name)] = &checks[..] else { return };
    let report = |what: &str, time: f64| {
        println!("learn: {what:<36} {time:>6.1} s {:>7.1}x the quickest check", time / quickest.0);
    };
    report(&format!("the quickest check, {}", quickest.1), quickest.0);
    report(&format!("the slowest check, {name}"), *slowest);

    // Identical files are checked only once, so add a different comment to each student's file.
    let lesson = name.trim_end_matches(['1', '2']);
    for (student, part) in (0..STUDENTS).flat_map(|student| [(student, 1), (student, 2)]) {
        let source = solution(&format!("{lesson}{part}"));
        folder.write(
            &format!("class/{student}/{lesson}{part}.rs"),
            format!("{source}// {student}\n"),
        );
    }
    // The first run builds the grader and the games for its sandbox.
    assert_eq!(folder.run(&format!("check {lesson} --results @results.json")).0, 0);
    let grade = || {
        let rows = folder.grade("class", &format!("--only {lesson}"));
        assert!(rows.iter().all(|row| row.result == "pass"));
    };
    report(&format!("{STUDENTS} students' {lesson}"), seconds(grade));

    for entry in 0..ENTRIES {
        let queen = solution("strategy2").replace("< 20", &format!("< {}", 10 + 2 * entry));
        folder.write(&format!("queens/{entry}/queen.rs"), queen);
    }
    let play = |runs: u32| {
        let command = format!("tournament @queens --out @results --seed 1 --runs {runs}");
        seconds(|| assert_eq!(folder.run(&command).0, 0))
    };
    // The first run builds the tournament.
    play(2);
    report(&format!("{ENTRIES} queens, 20 games a pair"), play(20));
}
