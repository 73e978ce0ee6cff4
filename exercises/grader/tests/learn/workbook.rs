//! Tests of the commands that a student uses.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{TestFolder, course_file, exercise_names};

#[test]
#[ignore = "slow"]
fn each_starter_fails_and_each_solution_passes() {
    let folder = TestFolder::new();
    let (is_ok, output) = folder.run(&["check"]);
    assert!(!is_ok && output.matches(" fails ").count() == 24, "{output}");
    assert!(!output.contains("It does not compile") && !output.contains("panics"), "{output}");
    for name in exercise_names() {
        folder.write(&format!("workbook/{name}.rs"), course_file(&format!("solutions/{name}")));
        assert!(folder.run(&["hint", &name]).1.starts_with("Hint 1 of "), "{name}");
    }
    folder.write("workbook/chain1.rs", "fn broken(");
    let (_, output) = folder.run(&["check"]);
    assert!(output.contains("23 of 24 done"), "{output}");
    assert!(output.contains("chain1      fails   It does not compile: line 1"), "{output}");
}

#[test]
#[ignore = "slow"]
fn saving_a_file_runs_its_check_and_progress_is_stored() {
    let folder = TestFolder::new();
    let mut learn =
        folder.command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keys = learn.stdin.take().unwrap();
    let mut lines = BufReader::new(learn.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut expect_line = |text: &str| assert!(lines.any(|line| line.contains(text)), "{text}");
    expect_line("strategy1: a hill that delegates decisions to its queen");
    expect_line("Still to be written");
    writeln!(keys, "h").unwrap();
    expect_line("Hint 1 of 2");
    folder.write("workbook/strategy1.rs", course_file("solutions/strategy1"));
    expect_line("strategy1 passes.");
    writeln!(keys, "n").unwrap();
    expect_line("strategy2 does not pass yet.");
    writeln!(keys, "q").unwrap();
    assert!(learn.wait().unwrap().success());

    let (_, list) = folder.run(&["list"]);
    assert!(list.starts_with("done strategy1") && list.contains("next strategy2"), "{list}");
    assert!(folder.run(&["hint", "strategy1"]).1.contains("Hint 2 of 2"));
    assert!(folder.run(&["reset", "strategy1"]).1.contains("strategy1.rs.old1"));
    assert_eq!(folder.read("workbook/strategy1.rs.old1"), course_file("solutions/strategy1"));
    assert!(folder.read("workbook/strategy1.rs").contains("todo!"));
    assert!(!folder.run(&["list"]).1.contains("done"));
}

#[test]
#[ignore = "slow"]
fn each_second_exercise_plays_as_its_task_says() {
    let folder = TestFolder::new();
    for name in exercise_names().iter().filter(|name| name.ends_with('2')) {
        folder.write(&format!("workbook/{name}.rs"), course_file(&format!("solutions/{name}")));
        let task = course_file(&format!("starters/{name}"));
        let line =
            task.lines().find_map(|line| line.strip_prefix("//! Play it: cargo learn ")).unwrap();
        assert!(folder.run(&["check", name]).1.contains(line), "{name}");
        let (is_ok, output) = folder.run(&line.split(' ').collect::<Vec<_>>());
        assert!(is_ok && !output.contains("error"), "{name}: {output}");
        assert!(folder.run(&["play", name, "plugins"]).1.contains("homework"), "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn errors_explain_the_mistake() {
    let folder = TestFolder::new();
    let assert_fails = |args: &[&str], cause| {
        let (is_ok, output) = folder.run(args);
        assert!(!is_ok && output.contains(cause), "{output}");
    };
    assert_fails(&["check", "stat1"], "did you mean 'state1'?");
    assert_fails(&["play", "state1"], "not a plugin; try state2");
    folder.write(
        "workbook/chain1.rs",
        course_file("solutions/chain1").replace("pass_down", "hand_on"),
    );
    assert_fails(&["check", "chain1"], "Keep the public names");
    folder.write("workbook/progress.json", "{");
    assert_fails(&["list"], "delete it");
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn ctrl_c_during_play_stops_the_games_run_and_not_learn() {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process_group};

    // In a background job SIGINT is ignored, and a child inherits that. Installing a handler here
    // makes the child start with the default action instead.
    signal_hook::flag::register_conditional_default(
        Signal::INT.as_raw(),
        std::sync::Arc::new(true.into()),
    )
    .unwrap();
    let folder = TestFolder::new();
    folder.write("workbook/decorator2.rs", course_file("solutions/decorator2"));
    let mut play =
        folder.command(&["play", "decorator2", "ants", "--raid-odds", "0", "--kill-odds", "0"]);
    let mut learn =
        play.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (learn.stdin.take().unwrap(), learn.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    writeln!(input, "run 1000000000").unwrap();
    assert!(lines.any(|line| line.starts_with("Cycle 9")));
    kill_process_group(Pid::from_child(&learn), Signal::INT).unwrap();
    assert!(lines.any(|line| line.contains("Stopped by Ctrl-C")));
    drop(input);
    lines.for_each(drop);
    assert!(learn.wait().unwrap().success());
}
