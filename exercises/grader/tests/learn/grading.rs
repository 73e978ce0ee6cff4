//! Grades classes in the shapes that course sites deliver, and reads the results.

use serde_json::{Value, json};

use crate::support::{TestFolder, chain1_with, course_file, solution, zip};

type Files = Vec<(String, Vec<u8>)>;

/// The files of the student with this name and id. The last one is the file to mark.
type Layout = fn(&str, usize, Vec<u8>) -> Files;

fn archive(answer: Vec<u8>) -> Vec<u8> {
    zip(&[("workbook/chain1.rs".into(), answer)])
}

/// An earlier answer, with a result that no later one has.
fn older() -> Vec<u8> {
    "fn broken(".into()
}

const LAYOUTS: [(&str, Layout); 7] = [
    ("canvas", |name, id, answer| {
        vec![
            (format!("{name}_{id}_9001_chain1.rs"), older()),
            (format!("{name}_LATE_{id}_9002_chain1-1.rs"), answer),
        ]
    }),
    ("canvas-archives", |name, id, answer| {
        vec![(format!("{name}_{id}_9001_hand-in.zip"), archive(answer))]
    }),
    ("moodle", |name, id, answer| {
        let folder = format!("{name}_{id}_assignsubmission_file_");
        vec![(format!("{folder}/chain1.rs"), older()), (format!("{folder}/chain1 (1).rs"), answer)]
    }),
    ("moodle-archives", |name, id, answer| {
        let outer = zip(&[("homework/hand-in.zip".into(), archive(answer))]);
        vec![(format!("{name}_{id}_assignsubmission_file/all.zip"), outer)]
    }),
    ("clones", |name, _, answer| {
        let clone = format!("hw-submissions/hw-{name}");
        vec![
            (format!("{clone}/.git/HEAD"), Vec::new()),
            (format!("{clone}/exercises/course/chain1/solution.rs"), solution("chain1").into()),
            (format!("{clone}/exercises/solutions/chain1.rs"), solution("chain1").into()),
            (format!("{clone}/workbook/chain1.rs"), answer),
        ]
    }),
    ("folders", |name, _, answer| {
        vec![(format!("{name}/chain1.rs"), older()), (format!("{name}/chain1-1.rs"), answer)]
    }),
    ("loose", |name, _, answer| vec![(format!("{name}.zip"), archive(answer))]),
];

#[test]
fn every_row_is_right_in_every_shape_of_download() {
    let folder = TestFolder::new();
    folder.write("secret", "yes");
    let read_secret = format!("std::fs::read({:?}).unwrap()", folder.path("secret"));
    let class = [
        ("endless", chain1_with("while !line.is_empty() {}"), "It does not end"),
        ("reader", chain1_with(&read_secret), "Your code panics"),
        ("right", chain1_with("let _mine = 1"), ""),
        ("untouched", course_file("chain1/starter.rs"), "Still to be written"),
        ("wrong", chain1_with("chain.reverse()"), "`pass_down` should call the handlers in order"),
    ];
    for (index, (shape, layout)) in LAYOUTS.into_iter().enumerate() {
        let mut files = Files::new();
        let mut marked = Vec::new();
        for (id, (name, answer, _)) in class.iter().enumerate() {
            let mut own = layout(name, id, answer.clone().into());
            if *name == "untouched" {
                // Real work is always marked in place of a starter.
                own.retain(|(_, content)| *content != older());
            }
            marked.push(own.last().unwrap().0.clone());
            files.extend(own);
        }
        for (path, content) in &files {
            folder.write(&format!("{shape}/{path}"), content);
        }
        folder.write(&format!("{shape}.zip"), zip(&files));

        let rows = folder.grade(shape, "--only chain1 --seconds 1");
        assert_eq!(folder.grade(&format!("{shape}.zip"), "--only chain1 --seconds 1"), rows);
        assert_eq!(rows.len(), class.len(), "{shape}: {rows:?}");
        for (id, ((name, _, cause), row)) in class.iter().zip(&rows).enumerate() {
            let result = if cause.is_empty() { "pass" } else { "fail" };
            let id_text = match shape {
                "clones" => (*name).into(),
                _ if index < 4 => id.to_string(),
                _ => String::new(),
            };
            assert!(row.student.ends_with(name) && row.id == id_text, "{row:?}");
            assert!(row.result == result && row.cause.starts_with(cause), "{row:?}");
            assert!(row.file.starts_with(&marked[id]), "{row:?}");
            assert_eq!(row.notes, if shape == "canvas" { "late" } else { "" });
        }
    }
}

#[test]
fn the_gradebook_and_the_feedback_have_each_students_results() {
    let folder = TestFolder::new();
    let shared = chain1_with("let _ours = 1");
    folder.write("class/Élève_007_assignsubmission_file_/chain1.rs", solution("chain1"));
    folder.write("class/Élève_007_assignsubmission_file_/state1.rs", solution("state1"));
    folder.write("class/=ann/chain1.rs", format!("// Ann\n{shared}"));
    folder.write("class/=ann/homework.rs", "");
    folder.write("class/bo/chain1.rs", shared.replace("    ", "\t"));
    folder.write("class/bo/state1.rs", "fn broken(");
    let flags = "--only chain1,state1 --gradebook @class/book.csv --feedback @class/feedback";
    let rows = folder.grade("class", flags);
    let book = "\u{feff}student,id,chain1,state1,total\n'=ann,,1,0,1\nbo,,1,0,1\nÉlève,\"=\"\"007\"\"\",1,1,2\n";
    assert_eq!(folder.read("class/book.csv"), book);

    let notes: Vec<_> = rows.iter().map(|row| &*row.notes).collect();
    let solution = "identical to the published solution";
    let [like_bo, like_ann] =
        ["bo", "=ann"].map(|name| format!("identical to the answer of {name}"));
    assert_eq!(notes, [&like_bo, "not used: =ann/homework.rs", &like_ann, "", solution, solution]);
    let feedback = folder.read("class/feedback/bo.txt");
    assert!(
        feedback.contains("Points: 1 of 2")
            && feedback.contains("state1.rs:1")
            && !feedback.contains("cfg"),
        "{feedback}"
    );
    assert!(!feedback.contains("ann") && !feedback.contains('\u{1b}'), "{feedback}");

    // The results are inside the class's folder, and a spreadsheet has saved one of them.
    folder.write("class/book.csv", b"student;id;chain1;state1;total\r\n\xc9l\xe8ve;7;1;1;2\r\n");
    assert_eq!(folder.grade("class", flags), rows);
    assert_eq!(folder.read("class/book.csv"), book);

    // Whatever the teacher has edited is kept, and the copies are not mistaken for a student.
    let (book, feedback) = (book.replace("bo,,1,0,1", "bo,,1,1,2"), feedback + "Well done.\n");
    folder.write("class/book.csv", &book);
    folder.write("class/feedback/bo.txt", &feedback);
    assert_eq!(folder.grade("class", flags), rows);
    assert_eq!(folder.read("class/earlier-results/2-book.csv"), book);
    assert_eq!(folder.read("class/earlier-results/1-feedback/bo.txt"), feedback);
}

#[test]
fn a_file_that_is_not_an_earlier_result_is_never_replaced() {
    let folder = TestFolder::new();
    folder.write("class/ann/notes.txt", "");
    folder.write("mine/ann.txt", "name,mark");
    for flag in ["--csv @mine/ann.txt", "--gradebook @mine/ann.txt", "--feedback @mine"] {
        let (status, output) = folder.run(&format!("grade @class {flag}"));
        assert!(status == 1 && output.contains("something other than"), "{output}");
    }
    assert_eq!(folder.run("check --results @mine/ann.txt").0, 1);
    assert_eq!(folder.read("mine/ann.txt"), "name,mark");
    assert_eq!(folder.run("grade @class").0, 2);
}

#[test]
fn the_teacher_is_warned_if_a_mark_depends_on_a_files_name() {
    let folder = TestFolder::new();
    for (student, other) in [("agrees", chain1_with("")), ("differs", "fn broken(".into())] {
        folder.write(&format!("class/{student}/chain1.rs"), solution("chain1"));
        folder.write(&format!("class/{student}/chain1_final.rs"), other);
    }
    let rows = folder.grade("class", "--only chain1");
    assert_eq!(rows[0].result, "pass");
    assert!(rows[1].cause.ends_with("differs/chain1.rs passes, differs/chain1_final.rs fails."));
    folder.write("class/misnamed/homework.rs", solution("chain1"));
    folder.write("class/packed/work.7z", "7z");
    folder.write("class/text/homework.rs.txt", solution("chain1"));
    assert!(
        folder.run("grade @class --csv @grades.csv --only state1").1.contains("Is --course or")
    );
    let (_, output) = folder.run("grade @class --csv @grades.csv --only chain1");
    assert!(output.contains("has no chain1.rs, but has misnamed/homework.rs"), "{output}");
    assert!(output.contains("has no chain1.rs, but has text/homework.rs.txt"), "{output}");
    assert!(output.contains("no chain1.rs, and packed/work.7z could not be opened"), "{output}");
    assert!(output.contains("warning: differs has no points for chain1"), "{output}");
}

#[test]
fn every_version_of_an_answer_is_checked_up_to_the_limit() {
    let folder = TestFolder::new();
    for (student, count) in [("ann", 7), ("bob", 201)] {
        for number in 0..count {
            let answer = format!("{}const VERSION: u32 = {number};", solution("chain1"));
            folder.write(&format!("class/{student}/chain1_try{number}.rs"), answer);
        }
    }
    let rows = folder.grade("class", "--only chain1");
    assert_eq!(rows[0].result, "pass");
    assert_eq!(rows[1].cause, "There are 201 files for it, and the limit is 200.");
}

#[test]
fn gradescope_gets_a_score_for_each_exercise() {
    let folder = TestFolder::new();
    folder.write("workbook/workbook/chain1.rs", solution("chain1"));
    assert_eq!(folder.run("check chain1,state1 --results @results.json").0, 1);
    let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    let fields =
        |test: &Value| json!([test["name"], test["score"], test["max_score"], test["status"]]);
    assert_eq!(results["score"], 1);
    assert_eq!(fields(&results["tests"][0]), json!(["chain1", 1, 1, "passed"]));
    assert_eq!(fields(&results["tests"][1]), json!(["state1", 0, 1, "failed"]));
    assert_eq!(folder.run("check chain1 --results @results.json").0, 0);
}
