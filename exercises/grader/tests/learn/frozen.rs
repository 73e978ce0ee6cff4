//! Workbooks and archives that each release has written. These files are never rewritten.
//!
//! The starters that the student did not change are left out, and so are the files for an editor.

use std::fs;

use crate::support::{TestFolder, solution};

fn open_workbook(release: &str) -> TestFolder {
    let folder = TestFolder::new();
    folder.copy_from_repository(&format!("tests/frozen/{release}/workbook"), "workbook");
    // Other tests load every `.json` file in tests/frozen as a saved game, so this has another name.
    let [stored, progress] =
        ["json.txt", "json"].map(|it| folder.path(&format!("workbook/progress.{it}")));
    fs::rename(stored, progress).unwrap();
    folder
}

/// In each workbook, `strategy1` is done. `decorator1` is started, and has had one hint.
fn assert_exercises_continue(folder: &TestFolder) {
    let answers =
        || ["strategy1", "decorator1"].map(|name| folder.read(&format!("workbook/{name}.rs")));
    let before = answers();
    let (_, list) = folder.run("list");
    assert!(list.contains("done strategy1") && list.contains("next decorator1"), "{list}");
    assert!(folder.run("hint").1.contains("Hint 2 of"));
    let (status, output) = folder.run("check strategy1,decorator1");
    assert!(status == 1 && output.contains("strategy1 passes."), "{output}");
    assert!(output.contains("decorator1 does not pass yet.\nStill to be written"), "{output}");
    assert_eq!(answers(), before);
}

#[test]
fn a_workbook_from_version_1_continues_and_can_be_handed_in() {
    let folder = open_workbook("v1");
    assert_exercises_continue(&folder);
    folder.write("class/.keep", "");
    assert_eq!(folder.run("hand-in @class/ann.zip").0, 0);
    folder.grade("class", "--only strategy1,decorator1 --gradebook @book.csv");
    assert_eq!(
        folder.read("book.csv"),
        "\u{feff}student,id,strategy1,decorator1,total\nann,,1,0,1\n"
    );
}

#[test]
fn a_workbook_from_version_1_2_continues_with_its_attempts_and_its_queen() {
    let folder = open_workbook("v1.2");
    assert_exercises_continue(&folder);
    assert!(folder.run("challenge").1.contains("change 1 parking"));
    let output = folder.type_into("challenge parking", "c\n");
    for text in ["Change 1: ", "(attempt 2)", "parking passes.", "Your attempt 2"] {
        assert!(output.contains(text), "{output}");
    }
    // The first attempt has a size and one change. The second has only a size.
    assert_eq!(["Your attempt 1", "Your attempt 2"].map(|it| output.matches(it).count()), [2, 1]);
    let (status, output) = folder.run("ladder");
    assert!(status == 0 && output.contains("%  rung5"), "{output}");
}

#[test]
fn an_archive_from_version_1_2_is_graded_and_plays_in_a_tournament() {
    let folder = TestFolder::new();
    folder.copy_from_repository("tests/frozen/v1.2", "frozen");
    folder.write("class/ann.zip", fs::read(folder.path("frozen/hand-in.zip")).unwrap());
    folder.grade(
        "class",
        "--only strategy1,decorator1,parking --gradebook @book.csv --costs @costs.csv",
    );
    let book = "\u{feff}student,id,strategy1,decorator1,parking,total\nann,,1,0,1,2\n";
    assert_eq!(folder.read("book.csv"), book);
    let costs = folder.read("costs.csv");
    let steps: Vec<_> =
        costs.lines().skip(1).map(|row| row.split(",ann.zip").next().unwrap()).collect();
    let expected =
        ["1,0,pass,87,,,", "1,1,pass,97,5,41,11", "2,0,pass,104,,,", "2,1,pass,110,6,41,6"];
    assert_eq!(steps, expected.map(|step| format!("ann,,parking,{step}")));

    folder.write("class/bo/strategy2.rs", solution("strategy2"));
    let (status, output) = folder.run("tournament @class --out @out --runs 2");
    assert!(status == 0 && !output.contains("warning"), "{output}");
    assert!(folder.read("out/standings.csv").contains("ann.zip/workbook/queen.rs"));
}

#[test]
fn a_student_who_hands_in_a_whole_clone_gets_no_points_for_these_files() {
    let folder = TestFolder::new();
    folder.copy_from_repository("tests/frozen", "class/ann/tests/frozen");
    let rows = folder.grade("class", "--only strategy1,parking");
    assert_eq!(rows.len(), 2);
    assert!(rows.iter().all(|row| row.cause.starts_with("It is missing")), "{rows:?}");
}
