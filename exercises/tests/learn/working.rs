//! A learner at his workbook.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Desk, names, ours};

#[test]
#[ignore = "slow"]
fn each_starter_fails_and_each_solution_passes() {
    let desk = Desk::new();
    let (is_ok, said) = desk.run(&["check"]);
    assert!(!is_ok && said.matches(" fails ").count() == 24, "{said}");
    assert!(!said.contains("It does not compile") && !said.contains("panics"), "{said}");
    for name in names() {
        desk.write(&format!("workbook/{name}.rs"), ours(&format!("solutions/{name}")));
        assert!(desk.run(&["hint", &name]).1.starts_with("Hint 1 of "), "{name}");
    }
    desk.write("workbook/chain1.rs", "fn broken(");
    let (_, said) = desk.run(&["check"]);
    assert!(said.contains("23 of 24 done"), "{said}");
    assert!(said.contains("chain1      fails   It does not compile: line 1"), "{said}");
}

#[test]
#[ignore = "slow"]
fn a_save_is_checked_and_progress_is_remembered() {
    let desk = Desk::new();
    let mut learn = desk.command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keys = learn.stdin.take().unwrap();
    let mut lines = BufReader::new(learn.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut see = |text: &str| assert!(lines.any(|line| line.contains(text)), "{text}");
    see("plugin1: a program that lists no games");
    see("Still to be written");
    writeln!(keys, "h").unwrap();
    see("Hint 1 of 3");
    desk.write("workbook/plugin1.rs", ours("solutions/plugin1"));
    see("plugin1 passes.");
    writeln!(keys, "n").unwrap();
    see("plugin2 does not pass yet.");
    writeln!(keys, "q").unwrap();
    assert!(learn.wait().unwrap().success());

    let (_, list) = desk.run(&["list"]);
    assert!(list.starts_with("done plugin1") && list.contains("next plugin2"), "{list}");
    assert!(desk.run(&["hint", "plugin1"]).1.contains("Hint 2 of 3"));
    assert!(desk.run(&["reset", "plugin1"]).1.contains("plugin1.rs.old1"));
    assert_eq!(desk.read("workbook/plugin1.rs.old1"), ours("solutions/plugin1"));
    assert!(desk.read("workbook/plugin1.rs").contains("todo!"));
    assert!(!desk.run(&["list"]).1.contains("done"));
}

#[test]
#[ignore = "slow"]
fn each_second_exercise_plays_as_its_task_says() {
    let desk = Desk::new();
    for name in names().iter().filter(|name| name.ends_with('2')) {
        desk.write(&format!("workbook/{name}.rs"), ours(&format!("solutions/{name}")));
        let task = ours(&format!("starters/{name}"));
        let line =
            task.lines().find_map(|it| it.strip_prefix("//! Play it: cargo learn ")).unwrap();
        assert!(desk.run(&["check", name]).1.contains(line), "{name}");
        let (is_ok, said) = desk.run(&line.split(' ').collect::<Vec<_>>());
        assert!(is_ok && !said.contains("error"), "{name}: {said}");
        assert!(desk.run(&["play", name, "plugins"]).1.contains("homework"), "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn mistakes_are_named() {
    let desk = Desk::new();
    let refusal = |args: &[&str], cause| {
        let (is_ok, said) = desk.run(args);
        assert!(!is_ok && said.contains(cause), "{said}");
    };
    refusal(&["check", "stat1"], "did you mean 'state1'?");
    refusal(&["play", "state1"], "state2 is, and can be played");
    desk.write("workbook/chain1.rs", ours("solutions/chain1").replace("pass_down", "hand_on"));
    refusal(&["check", "chain1"], "Keep the public names");
    desk.write("workbook/progress.json", "{");
    refusal(&["list"], "delete it");
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn ctrl_c_during_play_stops_the_games_run_and_not_learn() {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process_group};

    // A handler is not inherited, whereas the ignored SIGINT of a background job would be.
    signal_hook::flag::register_conditional_default(
        Signal::INT.as_raw(),
        std::sync::Arc::new(true.into()),
    )
    .unwrap();
    let desk = Desk::new();
    desk.write("workbook/decorator2.rs", ours("solutions/decorator2"));
    let mut play =
        desk.command(&["play", "decorator2", "ants", "--raid-odds", "0", "--kill-odds", "0"]);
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
