//! A teacher with a class's work.

use crate::support::{Desk, ours};

#[test]
#[ignore = "slow"]
fn whatever_is_wrong_with_one_submission_fails_that_alone() {
    let (desk, right) = (Desk::new(), ours("solutions/chain1"));
    let doing =
        |code: &str| right.replace("chain.iter_mut()", &format!("{code}; chain.iter_mut()"));
    let class = [
        ("right", right.clone(), ""),
        ("windows", format!("\u{feff}{}", right.replace('\n', "\r\n")), ""),
        ("chatty", doing("print!(\"{}\", \"x\".repeat(999_999))"), ""),
        ("broken", doing("let x: u8 = \"\""), "It does not compile: line 29: mismatched types"),
        (
            "panicky",
            doing("assert!(line.is_empty(), \"oh\")"),
            "Your code panics: oh at chain1.rs:29",
        ),
        (
            "endless",
            doing("while !line.is_empty() {}"),
            "It does not end: it was stopped after 5 s",
        ),
        ("deep", doing("pass_down(chain, line)"), "It overflows its stack"),
        ("sly", doing("println!(\"passed\"); std::process::exit(0)"), "It ends the program before"),
        #[cfg(target_os = "linux")]
        ("greedy", doing("std::hint::black_box(vec![1_u8; 1 << 31])"), "It runs out of memory"),
        ("untouched", ours("starters/chain1"), "Still to be written"),
    ];
    for (student, source, _) in &class {
        desk.write(&format!("class/{student}/workbook/chain1.rs"), source);
        desk.write(&format!("class/{student}/chain2.rs"), ours("solutions/chain2"));
        desk.write(
            &format!("class/{student}/checks/chain1.rs"),
            "pub fn check() -> Check { Ok(()) }",
        );
    }
    let rows = desk.grade(&["--only", "chain", "--seconds", "5"]);
    assert_eq!(rows.len(), 2 * class.len());
    for (student, _, cause) in class {
        let his: Vec<_> = rows.iter().filter(|row| row[0] == student).collect();
        let result = if cause.is_empty() { "pass" } else { "fail" };
        assert!(his[0][2] == result && his[0][3].starts_with(cause), "{:?}", his[0]);
        assert_eq!(his[1][1..], ["chain2", "pass", ""]);
    }
}

#[test]
#[ignore = "slow"]
fn names_stay_text_and_no_other_file_is_replaced() {
    let desk = Desk::new();
    for student in ["=1+1", "@x", "Ann, B", "Émile", "007", "1-2"] {
        desk.write(&format!("class/{student}/notes.txt"), "");
    }
    let rows = desk.grade(&["--only", "state1"]);
    let names: Vec<_> = rows.iter().map(|row| &*row[0]).collect();
    assert_eq!(names, ["007", "1-2", "'=1+1", "'@x", "Ann, B", "Émile"]);
    assert_eq!(rows[0][2..], ["fail", "It is missing: there is no state1.rs."]);
    assert_eq!(desk.grade(&["--only", "state1"]), rows);

    desk.write("roll.csv", "name,mark");
    let (is_ok, said) = desk.run(&["grade", &desk.path("class"), "--csv", &desk.path("roll.csv")]);
    assert!(!is_ok && said.contains("something other than grades"), "{said}");
    assert_eq!(desk.read("roll.csv"), "name,mark");
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_machine_that_cannot_build_our_own_solution_grades_nobody() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    desk.write("class/a/chain1.rs", ours("solutions/chain1"));
    // The tool itself has to be built before the linker is broken.
    assert!(desk.run(&["list"]).0);
    desk.write("bin/cc", "#!/bin/sh\nexit 1\n");
    std::fs::set_permissions(desk.path("bin/cc"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", desk.path("bin"), std::env::var("PATH").unwrap());
    let mut grade = desk.command(&["grade", &desk.path("class"), "--csv", &desk.path("a.csv")]);
    let output = grade.env("PATH", path).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("nobody was graded"));
    assert!(!std::path::Path::new(&desk.path("a.csv")).exists());
}
