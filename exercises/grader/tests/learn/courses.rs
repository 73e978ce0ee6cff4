//! Tests of `verify`, and of the private course that docs/teaching/writing-exercises.md describes.

use std::fs;

use crate::support::TestFolder;

fn course_from_the_manual() -> TestFolder {
    TestFolder::with_files_from("docs/teaching/writing-exercises.md")
}

#[test]
fn every_built_in_exercise_and_challenge_is_verified_natively_and_in_the_grader() {
    let (status, output) = TestFolder::new().run("verify");
    assert!(status == 0 && output.contains("Ready: 32 of 32."), "{output}");
}

#[test]
fn a_private_course_works_from_the_first_check_to_the_gradebook() {
    let folder = course_from_the_manual();
    let (status, output) = folder.run("verify @my-course");
    assert!(status == 0 && output.contains("shapes1     ok\nReady: 1 of 1."), "{output}");

    let solution = folder.read("my-course/shapes1/solution.rs");
    fs::remove_file(folder.path("my-course/shapes1/solution.rs")).unwrap();
    let learn = |args: &str| folder.run(&format!("--course @my-course {args}"));
    assert!(learn("check").1.contains("Still to be written"));
    assert!(learn("hint").1.starts_with("Hint 1 of"));
    folder.write("workbook/shapes1.rs", &solution);
    assert_eq!(learn("check"), (0, "shapes1 passes.\n[#] 1 of 1 done\n".into()));
    folder.write("class/.keep", "");
    assert_eq!(learn("hand-in @class/ann.zip").0, 0);

    let (status, output) = learn("grade @class --gradebook @book.csv");
    assert!(status == 1 && output.contains("shapes1 has no solution.rs"), "{output}");
    folder.write("my-course/shapes1/solution.rs", &solution);
    assert_eq!(learn("grade @class --gradebook @book.csv").0, 0);
    assert_eq!(folder.read("book.csv"), "\u{feff}student,id,shapes1,total\nann,,3,3\n");
}

#[test]
fn verify_says_what_is_wrong() {
    let cases = [
        ("starter.rs", "solution.rs", "", "The starter already passes"),
        ("hint.md", "hints.md", "", "hint.md is never used"),
        ("solution.rs", "starter.rs", "", "Still to be written"),
        ("check.rs", "check.rs", "fn broken(", "check.rs:"),
        ("check.rs", "check.rs", "const _: usize = 1 << 40;", "In the sandbox only"),
    ];
    for (file, copied, added, fault) in cases {
        let folder = course_from_the_manual();
        let content = folder.read(&format!("my-course/shapes1/{copied}")) + added;
        folder.write(&format!("my-course/shapes1/{file}"), content);
        let (status, output) = folder.run("verify @my-course");
        assert!(status == 1 && output.contains(fault), "{output}");
    }
}
