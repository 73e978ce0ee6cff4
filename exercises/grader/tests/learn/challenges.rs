//! Tests of design challenges, from a student's first stage to a teacher's table of costs.

use std::fs;

use serde_json::Value;
use tiltyard_cost::History;

use crate::support::{TestFolder, course_file};

const GREETER: &str = "my-course/challenges/greeter";

/// Returns the versions of one of the reference designs for `parking`.
fn design(name: &str) -> Vec<String> {
    let file = |stage| match (name, stage) {
        ("plain", 0) => "challenges/parking/start.rs".into(),
        _ => format!("challenges/parking/designs/{name}/{stage}.rs"),
    };
    (0..4).map(|stage| course_file(&file(stage))).collect()
}

fn change_title(number: usize) -> String {
    let request = course_file(&format!("challenges/parking/changes/{number}.md"));
    request.lines().next().unwrap().replace("# ", "")
}

/// Saves each version in turn, types `n`, and returns the last output.
fn pass_stages(folder: &TestFolder, versions: &[String]) -> String {
    let pass = |version| {
        folder.write("workbook/parking.rs", version);
        folder.type_into("challenge parking", "n\n")
    };
    versions.iter().map(pass).collect::<Vec<_>>().pop().unwrap()
}

/// Returns the words of the last row in `output` that starts with `title`, without its bar.
fn last_row<'a>(output: &'a str, title: &str) -> Vec<&'a str> {
    let row = output.lines().filter_map(|line| line.trim().strip_prefix(title)).next_back();
    row.unwrap().trim_end_matches('#').split_whitespace().collect()
}

fn total(versions: &[String]) -> [String; 3] {
    let total = History::measure(versions).unwrap().total();
    [total.places_edited, total.lines_reopened, total.lines_added].map(|it| it.to_string())
}

#[test]
fn changes_are_revealed_one_at_a_time_and_attempts_can_be_compared() {
    let (folder, plain, strategy) = (TestFolder::new(), design("plain"), design("strategy"));
    let output = folder.type_into("challenge parking", "d\nn\n");
    assert!(output.contains("The debrief reveals all the changes"), "{output}");
    assert!(!output.contains(&change_title(1)) && !output.contains("Strategy"), "{output}");

    let output = pass_stages(&folder, &plain[..1]) + &folder.read("workbook/parking.md");
    assert!(output.contains(&change_title(1)) && !output.contains(&change_title(2)), "{output}");
    let output = folder.type_into("challenge parking", "n\n");
    assert!(
        ["Input:\n  tariff", "Expected:\n> ok", "Actual:\n> error"]
            .iter()
            .all(|it| output.contains(it)),
        "{output}"
    );
    assert!(folder.run("challenge").1.contains("change 1 parking"));
    assert_eq!(folder.run("check parking").0, 1);

    let debrief = pass_stages(&folder, &plain[1..]);
    assert_eq!(last_row(&debrief, "Your attempt 1  "), total(&plain));
    assert_eq!(last_row(&debrief, "Strategy  "), total(&strategy));
    assert!(debrief.contains("not a grade of quality"), "{debrief}");
    let diffs = folder.type_into("challenge parking", "d 2\n");
    assert!(diffs.contains(&tiltyard_cost::diff(&strategy[1], &strategy[2])), "{diffs}");

    folder.type_into("challenge parking", "b\n");
    assert_eq!(folder.read("workbook/parking.rs"), plain[0]);
    pass_stages(&folder, &strategy);
    folder.write("workbook/parking.rs", "unfinished");
    let costs = folder.type_into("challenge parking", "b 3\nc\n");
    assert_eq!(last_row(&costs, "Your attempt 1  "), total(&plain));
    assert_eq!(last_row(&costs, "Your attempt 2  "), total(&strategy));
    assert!(costs.contains("(attempt 3)"), "{costs}");
    assert_eq!(folder.read("workbook/parking.rs"), strategy[2]);
    assert_eq!(folder.read("workbook/parking.rs.old2"), "unfinished");

    fs::remove_file(folder.path("workbook/progress.json")).unwrap();
    assert_eq!(folder.run("reset parking").0, 0);
    assert!(folder.type_into("parking", "").contains("Your design (attempt 4)"));
}

#[test]
fn a_panic_or_an_endless_loop_shows_its_case_and_only_that_cases_output() {
    let folder = TestFolder::with_files_from("docs/teaching/writing-challenges.md");
    let start = folder.read(&format!("{GREETER}/start.rs"));
    for (code, cause) in [("panic!()", "panics"), ("loop {}", "does not end")] {
        let arm = format!(
            "\"xx\" => {{ println!(\"second\"); {code} }} _ if {{ println!(\"first\"); false }} => todo!(), \"de\" =>"
        );
        folder.write("workbook/greeter.rs", start.replace("\"de\" =>", &arm));
        let (status, output) = folder.run("--course @my-course --seconds 1 check");
        assert!(status == 1 && output.contains(cause), "{output}");
        assert!(output.starts_with("Your code printed:\nsecond\n\n"), "{output}");
        let case = "Input:\n  xx\nExpected:\n  Hello, world!";
        assert!(output.contains(case), "{output}");

        folder.run("--course @my-course --seconds 1 check --results @results.json");
        let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
        let feedback = results["tests"][0]["output"].as_str().unwrap();
        assert!(feedback.contains(cause) && feedback.ends_with(case), "{feedback}");
    }
}

#[test]
fn the_debrief_reports_a_damaged_copy_once_and_shows_the_other_designs() {
    let folder = TestFolder::new();
    folder.write("workbook/attempts/parking_attempt1_stage0.rs", "fn broken(");
    folder.write("typed", "d\ny\n");
    let typed = fs::File::open(folder.path("typed")).unwrap();
    let output = folder.command("challenge parking").stdin(typed).output().unwrap();
    let [debrief, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(errors.matches("cannot measure \"Your attempt 1\"").count(), 1, "{errors}");
    assert_eq!(last_row(&debrief, "Strategy  "), total(&design("strategy")));
}

#[test]
fn cost_compares_any_two_files() {
    let folder = TestFolder::new();
    folder.write("old.rs", "\u{feff}fn a() { x() }\r\nfn b() {}");
    folder.write("new.rs", "fn c() {} fn a() { y() }");
    let (status, output) = folder.run("cost @old.rs @new.rs");
    assert!(status == 0 && output.contains("removed         1      0  fn b\n"), "{output}");
    assert!(output.ends_with("\n2 places edited, 4 lines reopened, 2 lines added\n"), "{output}");
    assert!(!fs::exists(folder.path("workbook")).unwrap());

    folder.write("new.rs", "\nfn a( {}");
    let (status, output) = folder.run("cost @old.rs @new.rs");
    assert!(status == 1 && output.contains("new.rs: line 2"), "{output}");
    assert_eq!(folder.run("cost @old.rs @missing.rs").0, 1);
    assert_eq!(folder.run("cost @old.rs").0, 2);
    assert_eq!(folder.run("challenge parkin").0, 2);
}

#[test]
fn the_grader_checks_and_measures_the_copies_again() {
    let (folder, plain, strategy) = (TestFolder::new(), design("plain"), design("strategy"));
    let write_copies = |prefix: &str, versions: &[&String]| {
        for (stage, version) in versions.iter().enumerate() {
            folder.write(&format!("class/{prefix}parking_attempt1_stage{stage}.rs"), version);
        }
    };
    // This student has passed the last change, but has not typed `n`.
    pass_stages(&folder, &strategy[..3]);
    folder.write("workbook/parking.rs", &strategy[3]);
    folder.write("class/.keep", "");
    assert_eq!(folder.run("hand-in @class/ann.zip").0, 0);
    write_copies("bob_102_9002_", &[&plain[0], &plain[1]]);
    write_copies("forger/workbook/attempts/", &[&plain[0]; 4]);
    folder.write("class/no_copies/parking.rs", &plain[2]);
    folder.write("class/untouched/parking.rs", &plain[0]);
    folder.write("class/untouched/mailer.rs", course_file("challenges/mailer/start.rs"));
    folder.write("class/zoe/notes.txt", "");

    let rows =
        folder.grade("class", "--gradebook @book.csv --costs @costs.csv --feedback @feedback");
    assert_eq!(rows.len(), 6 * 25, "only the challenge that somebody has started is graded");
    let book = folder.read("book.csv");
    let points: Vec<_> = book.lines().map(|row| row.rsplit(',').nth(1).unwrap()).collect();
    assert_eq!(points, ["parking", "3", "1", "0", "2", "0", "0"]);

    let rows: Vec<_> = rows.iter().filter(|row| row.exercise == "parking").collect();
    let history = History::measure(&strategy).unwrap();
    let last = history.changes[2].figures();
    assert!(rows[0].result == "pass" && rows[0].notes.ends_with(&format!("stage 3: {last}")));
    assert!(rows[1].notes.contains("2 of 4 stages passed"), "{:?}", rows[1]);
    assert!(rows[2].cause.starts_with("Stage 1 does not pass. Line"), "{:?}", rows[2]);
    assert!(rows[3].notes.contains("no copies"), "{:?}", rows[3]);
    assert!(rows[5].cause.starts_with("It is missing"), "{:?}", rows[5]);
    assert!(folder.read("feedback/ann.txt").contains(&format!("attempt 1, stage 3: {last}")));

    let costs = folder.read("costs.csv");
    let size = history.design.line_count();
    assert!(costs.contains(&format!("\nann,,parking,1,0,pass,{size},,,,ann.zip/")), "{costs}");
    let figures = format!(",{},{},{},", last.places_edited, last.lines_reopened, last.lines_added);
    assert!(
        costs.lines().any(|it| it.starts_with("ann,,parking,1,3,pass") && it.contains(&figures))
    );
    let forged = costs.lines().filter(|it| it.starts_with("forger") && it.contains(",fail,"));
    assert_eq!(forged.filter(|it| it.contains(",,,,forger/")).count(), 3, "{costs}");
}

#[test]
fn the_furthest_copy_counts_in_any_attempt_and_beside_a_failing_copy() {
    let (folder, plain) = (TestFolder::new(), design("plain"));
    for attempt in 1..=20 {
        folder.write(&format!("class/ann/parking_attempt{attempt}_stage0.rs"), &plain[0]);
    }
    folder.write("class/ann/parking_attempt2_stage3.rs", &plain[3]);
    folder.write("class/bob/a/parking_attempt1_stage3.rs", &plain[0]);
    folder.write("class/bob/b/parking_attempt1_stage3.rs", &plain[3]);
    let rows = folder.grade("class", "--only parking");
    assert_eq!([&rows[0].result, &rows[1].result], ["pass", "pass"]);
    assert_eq!(rows[1].file, "bob/b/parking_attempt1_stage3.rs");
}

#[test]
fn a_private_challenge_works_without_its_designs_and_is_graded_with_them() {
    let [teacher, student] =
        [(); 2].map(|()| TestFolder::with_files_from("docs/teaching/writing-challenges.md"));
    assert_eq!(teacher.run("verify @my-course"), (0, "greeter     ok\nReady: 1 of 1.\n".into()));

    fs::remove_dir_all(student.path(&format!("{GREETER}/designs"))).unwrap();
    fs::remove_file(student.path(&format!("{GREETER}/debrief.md"))).unwrap();
    assert!(
        student.run("--course @my-course").1.contains("greeter   A greeter (about 10 minutes)")
    );
    student.type_into("--course @my-course challenge greeter", "n\n");
    student.write("workbook/greeter.rs", teacher.read(&format!("{GREETER}/designs/plain/1.rs")));
    let output = student.type_into("--course @my-course challenge greeter", "n\n");
    assert!(
        output.contains("Your attempt 1") && output.contains("no reference designs"),
        "{output}"
    );

    teacher.write("my-course/course.toml", "points.greeter = 5");
    teacher.write("class/.keep", "");
    let archive = teacher.path("class/ann.zip");
    assert_eq!(student.run(&format!("--course @my-course hand-in {archive}")).0, 0);
    assert_eq!(teacher.run("--course @my-course grade @class --gradebook @book.csv").0, 0);
    assert_eq!(teacher.read("book.csv"), "\u{feff}student,id,greeter,total\nann,,5,5\n");
}

#[test]
fn verify_says_what_is_wrong_with_a_challenge() {
    let cases = [
        ("designs/table/1.rs", "Bonjour", "Salut", "designs/table/1.rs does not pass stage 1"),
        ("start.rs", "Welt", "Erde", "start.rs does not pass stage 0"),
        (
            "checks/1.txt",
            "fr\n---\nBonjour, le monde",
            "de\n---\nHallo, Welt",
            "already passes stage 1",
        ),
        ("challenge.toml", "table", "plain", "plain must reopen the fewest lines"),
        ("designs/table/1.rs", "found", "row", "table must reopen the fewest lines"),
        ("challenge.toml", "table", "tabel", "`cheapest` must name a folder"),
        ("checks/0.txt", "---", "", "0.txt: the case at line 1 has no line '---'"),
        ("designs/table/notes.md", "## ", "", "needs one heading for each change"),
    ];
    for (file, old, new, fault) in cases {
        let folder = TestFolder::with_files_from("docs/teaching/writing-challenges.md");
        let file = format!("{GREETER}/{file}");
        folder.write(&file, folder.read(&file).replace(old, new));
        let (status, output) = folder.run("verify @my-course");
        assert!(status == 1 && output.contains(fault), "{output}");
    }
}

#[test]
fn verify_reports_an_unused_file_in_a_challenge() {
    let verify_with = |file: &str| {
        let folder = TestFolder::with_files_from("docs/teaching/writing-challenges.md");
        folder.write(&format!("{GREETER}/{file}"), "");
        folder.run("verify @my-course")
    };
    for file in ["hints.md", "designs/plain/0.rs", "designs/table/2.rs", "checks/extra.txt"] {
        let (status, output) = verify_with(file);
        assert!(status == 1 && output.contains(&format!("{file} is never used")), "{output}");
    }
    for file in ["changes/1.md~", "checks/Thumbs.db", "designs/_draft/0.rs"] {
        assert_eq!(verify_with(file), (0, "greeter     ok\nReady: 1 of 1.\n".into()), "{file}");
    }
}
