//! Tests of the commands that a student uses.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use tiltyard_learn::files::repository_root;

use crate::support::{TestFolder, chain1_with, course_file, exercise_names, finish, solution};

#[test]
fn a_first_exercise_needs_neither_the_games_nor_any_other_file() {
    let folder = TestFolder::new();
    folder.write("workbook/chain1.rs", "fn broken(");
    folder.write("workbook/state1.rs", solution("state1"));
    let mut check = folder.command("check chain1,state1,plugin1");
    let (status, output) = finish(check.env_remove("CARGO_TERM_QUIET"));
    assert!(status == 1 && output.contains("1 of 24 done"), "{output}");
    assert!(output.contains("chain1      fails   It does not compile: line 1"), "{output}");
    assert_eq!(output.matches("Finished").count(), 1, "Cargo builds only `learn`: {output}");
}

#[test]
fn saving_any_file_runs_its_check_and_progress_is_stored() {
    let folder = TestFolder::new();
    let errors = std::fs::File::create(folder.path("errors")).unwrap();
    let mut learn = folder
        .command("")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(errors)
        .spawn()
        .unwrap();
    let mut keys = learn.stdin.take().unwrap();
    let mut lines = BufReader::new(learn.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut expect_line = |text: &str| assert!(lines.any(|line| line.contains(text)), "{text}");
    expect_line("strategy1: A hill that delegates decisions to its queen");
    expect_line("Still to be written");
    writeln!(keys, "h").unwrap();
    expect_line("Hint 1 of 2");
    folder.write("workbook/strategy1.rs", solution("strategy1"));
    expect_line("strategy1 passes.");

    let answer = chain1_with("println!(\"I got {line}\")");
    folder.write("workbook/chain1.rs", &answer);
    expect_line("I got save");
    expect_line("chain1 passes.");
    writeln!(keys, "r\nn\ny\nr").unwrap();
    expect_line("Start chain1 again?");
    expect_line("Start chain1 again?");
    assert_eq!(folder.read("workbook/chain1.rs"), answer);
    writeln!(keys, "y").unwrap();
    expect_line("chain1 does not pass yet.");
    expect_line("chain1.rs.old1");
    writeln!(keys, "n").unwrap();
    expect_line("chain2 does not pass yet.");
    writeln!(keys, "q").unwrap();
    assert!(learn.wait().unwrap().success());

    let errors = folder.read("errors");
    assert!(!errors.contains("error:"), "{errors}");
    assert_eq!(folder.read("workbook/chain1.rs.old1"), answer);
    let (_, list) = folder.run("list");
    assert!(list.starts_with("done strategy1") && list.contains("next chain2"), "{list}");
    assert!(folder.run("hint strategy1").1.contains("Hint 2 of 2"));
    assert!(folder.run("reset strategy1").1.contains("strategy1.rs.old1"));
    assert!(!folder.run("list").1.contains("done"));
}

#[test]
fn each_second_exercise_and_the_queen_play_as_their_tasks_say() {
    let folder = TestFolder::new();
    let play = |task: &str| {
        let line = task.split("cargo learn ").nth(1).unwrap().split(['`', '\n']).next().unwrap();
        let (status, output) = folder.run(line);
        assert!(status == 0 && !output.contains("error"), "{line}: {output}");
        output
    };
    for name in exercise_names().iter().filter(|name| name.ends_with('2')) {
        folder.write(&format!("workbook/{name}.rs"), solution(name));
        play(&course_file(&format!("{name}/task.md")));
        let program = folder.path(&format!("workbook/target/play/{name}"));
        assert!(finish(Command::new(program).arg("plugins")).1.contains("homework"), "{name}");
    }
    assert!(play(&course_file("queen.rs")).contains("--queens mine,rung1"));
}

#[test]
fn a_workbook_from_the_last_release_still_works() {
    let folder = TestFolder::new();
    let progress =
        r#"{"present": "factory1", "done": ["plugin1", "chain1"], "hints": {"factory1": 1}}"#;
    let manifest = "example = [\n    { name = \"chain1\", path = \"chain1.rs\", crate-type = [\"lib\"] },\n]\n\n\
                    # This file is only for your editor. `cargo learn` does not read it.\n# Mine\n";
    let answer = format!(
        "//! chain1: an old task\n\nuse crate::chain1::Moves as _;\n{}",
        solution("chain1").replace("//!", "//")
    );
    folder.write("workbook/progress.json", progress);
    folder.write("workbook/Cargo.toml", manifest);
    folder.write("workbook/chain1.rs", &answer);
    let (_, list) = folder.run("list");
    assert!(list.contains("done plugin1") && list.contains("next factory1"), "{list}");
    assert!(folder.run("hint").1.contains("Hint 2 of 2"));
    assert!(folder.run("check chain1").1.contains("2 of 24 done"));
    assert_eq!(folder.read("workbook/chain1.rs"), answer);
    let manifest = folder.read("workbook/Cargo.toml");
    assert!(manifest.contains("\"queen.rs\"") && manifest.ends_with("# Mine\n"), "{manifest}");
}

#[test]
fn any_workbook_is_a_project_for_an_editor_and_git_adds_its_work() {
    let folder = TestFolder::new();
    folder.write(".gitignore", std::fs::read(repository_root().join(".gitignore")).unwrap());
    folder.write("workbook/chain1.rs", "// Mine");
    folder.write("workbook/target/junk", "");
    assert_eq!(folder.run("reset chain1").0, 0);
    let run = |program: &str, args: &str, dir: &str| {
        let (status, output) =
            finish(Command::new(program).args(args.split(' ')).current_dir(folder.path(dir)));
        assert_eq!(status, 0, "{output}");
        output
    };
    let metadata = run(env!("CARGO"), "metadata --no-deps --format-version=1", "workbook");
    assert!(metadata.contains("queen.rs") && metadata.contains("chain1.rs"));
    run("git", "init --quiet", "");
    let added = run("git", "add -A --dry-run", "");
    assert!(
        added.contains("workbook/chain1.rs'") && !added.contains("old1") && !added.contains("junk")
    );
}

#[test]
fn errors_explain_the_mistake() {
    let folder = TestFolder::new();
    let assert_fails = |args: &str, expected_status, cause| {
        let (status, output) = folder.run(args);
        assert!(status == expected_status && output.contains(cause), "{output}");
    };
    assert_fails("check stat1", 2, "did you mean 'state1'?");
    assert_fails("play state1", 1, "not a plugin; try state2");
    assert_fails("hand-in @work.zip", 1, "nothing to hand in");
    folder.write("workbook/chain1.rs", solution("chain1").replace("pass_down", "hand_on"));
    assert_fails("check chain1", 1, "Keep the public names");
    folder.write("mine.zip", "mine");
    assert_fails("hand-in @mine.zip", 1, "is not an earlier hand-in");
    folder.write("workbook/progress.json", "{");
    assert_fails("list", 1, "delete it");
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_play_stops_the_games_run_and_not_the_game() {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process_group};

    crate::support::let_children_get_ctrl_c();
    let folder = TestFolder::new();
    folder.write("workbook/decorator2.rs", solution("decorator2"));
    let mut play = folder.command("play decorator2 ants --raid-odds 0 --kill-odds 0");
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
