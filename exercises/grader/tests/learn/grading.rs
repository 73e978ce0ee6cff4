//! Tests of `cargo learn grade`.

use crate::support::{TestFolder, course_file};

#[test]
#[ignore = "slow"]
fn a_bad_submission_does_not_affect_the_others() {
    let (folder, solution) = (TestFolder::new(), course_file("solutions/chain1"));
    let with_code =
        |code: &str| solution.replace("chain.iter_mut()", &format!("{code}; chain.iter_mut()"));
    let class = [
        ("right", solution.clone(), ""),
        ("windows", format!("\u{feff}{}", solution.replace('\n', "\r\n")), ""),
        ("chatty", with_code("print!(\"{}\", \"x\".repeat(999_999))"), ""),
        ("broken", with_code("let x: u8 = \"\""), "It does not compile: line 29: mismatched types"),
        (
            "panicky",
            with_code("assert!(line.is_empty(), \"oh\")"),
            "Your code panics: oh at chain1.rs:29",
        ),
        (
            "endless",
            with_code("while !line.is_empty() {}"),
            "It does not end: it was stopped after 5 s",
        ),
        ("deep", with_code("pass_down(chain, line)"), "It overflows its stack"),
        (
            "sly",
            with_code("println!(\"passed\"); std::process::exit(0)"),
            "It ends the program before",
        ),
        #[cfg(target_os = "linux")]
        ("greedy", with_code("std::hint::black_box(vec![1_u8; 1 << 31])"), "It runs out of memory"),
        ("untouched", course_file("starters/chain1"), "Still to be written"),
    ];
    for (student, source, _) in &class {
        folder.write(&format!("class/{student}/workbook/chain1.rs"), source);
        folder.write(&format!("class/{student}/chain2.rs"), course_file("solutions/chain2"));
        folder.write(
            &format!("class/{student}/checks/chain1.rs"),
            "pub fn check() -> Check { Ok(()) }",
        );
    }
    let rows = folder.grade(&["--only", "chain", "--seconds", "5"]);
    assert_eq!(rows.len(), 2 * class.len());
    for (student, _, cause) in class {
        let grades: Vec<_> = rows.iter().filter(|row| row[0] == student).collect();
        let result = if cause.is_empty() { "pass" } else { "fail" };
        assert!(grades[0][2] == result && grades[0][3].starts_with(cause), "{:?}", grades[0]);
        assert_eq!(grades[1][1..], ["chain2", "pass", ""]);
    }
}

#[test]
#[ignore = "slow"]
fn formulas_in_names_are_escaped_and_only_a_grades_file_is_overwritten() {
    let folder = TestFolder::new();
    for student in ["=1+1", "@x", "Ann, B", "Émile", "007", "1-2"] {
        folder.write(&format!("class/{student}/notes.txt"), "");
    }
    let rows = folder.grade(&["--only", "state1"]);
    let names: Vec<_> = rows.iter().map(|row| &*row[0]).collect();
    assert_eq!(names, ["007", "1-2", "'=1+1", "'@x", "Ann, B", "Émile"]);
    assert_eq!(rows[0][2..], ["fail", "It is missing: there is no state1.rs."]);
    assert_eq!(folder.grade(&["--only", "state1"]), rows);

    folder.write("roll.csv", "name,mark");
    let (is_ok, output) =
        folder.run(&["grade", &folder.path("class"), "--csv", &folder.path("roll.csv")]);
    assert!(!is_ok && output.contains("something other than grades"), "{output}");
    assert_eq!(folder.read("roll.csv"), "name,mark");
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn nobody_is_graded_if_our_own_solution_does_not_build() {
    use std::os::unix::fs::PermissionsExt;

    let folder = TestFolder::new();
    folder.write("class/a/chain1.rs", course_file("solutions/chain1"));
    // Build the tool itself before breaking the linker.
    assert!(folder.run(&["list"]).0);
    folder.write("bin/cc", "#!/bin/sh\nexit 1\n");
    std::fs::set_permissions(folder.path("bin/cc"), std::fs::Permissions::from_mode(0o755))
        .unwrap();
    let path = format!("{}:{}", folder.path("bin"), std::env::var("PATH").unwrap());
    let mut grade =
        folder.command(&["grade", &folder.path("class"), "--csv", &folder.path("a.csv")]);
    let output = grade.env("PATH", path).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("nobody was graded"));
    assert!(!std::path::Path::new(&folder.path("a.csv")).exists());
}
