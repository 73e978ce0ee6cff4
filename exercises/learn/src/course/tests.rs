use tempfile::TempDir;

use super::*;

/// Creates a course whose exercises have the three required files.
fn course_with(names: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in names {
        fs::create_dir(folder.path().join(name)).unwrap();
        for (file, text) in [("task.md", "# Title\n\nDo it."), ("starter.rs", ""), ("check.rs", "")]
        {
            fs::write(folder.path().join(name).join(file), text).unwrap();
        }
    }
    folder
}

fn error_after_writing(file: &str, content: &[u8]) -> String {
    let folder = course_with(&["shapes1"]);
    let path = folder.path().join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
    format!("{:#}", Course::open(Some(folder.path())).err().unwrap())
}

#[test]
fn the_first_exercise_of_each_lesson_needs_only_std_and_every_task_names_its_api() {
    let course = Course::open(None).unwrap();
    assert_eq!((course.exercises.len(), &*course.exercises[0].name), (24, "strategy1"));
    for exercise @ Exercise { name, .. } in &course.exercises {
        assert_eq!(exercise.needs_only_std(), name.ends_with('1'), "{name}");
        assert_eq!(exercise.how_to_play().is_some(), name.ends_with('2'), "{name}");
        assert!(exercise.task.contains("You will use:") && exercise.hints.len() >= 2, "{name}");
        assert!(exercise.has_built_in_lesson() && exercise.solution.is_some(), "{name}");
    }
}

#[test]
fn listed_exercises_come_first_and_the_others_follow_by_name() {
    let folder = course_with(&["b10", "b2", "a1", "z1", "_draft"]);
    fs::write(folder.path().join("course.toml"), "order = ['z1']\n[points]\nb2 = 5").unwrap();
    let course = Course::open(Some(folder.path())).unwrap();
    let found: Vec<_> = course.exercises.iter().map(|it| (&*it.name, it.points)).collect();
    assert_eq!(found, [("z1", 1), ("a1", 1), ("b2", 5), ("b10", 1)]);
    assert_eq!(course.select(&["B".into(), "workbook/z1.rs".into()]).unwrap().exercises.len(), 3);
}

#[test]
fn files_from_windows_editors_are_read_like_any_other() {
    let text = "\u{feff}# Café\r\n\r\nOne\rTwo\r\n";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()] {
        let folder = course_with(&["a1"]);
        fs::write(folder.path().join("a1/task.md"), bytes).unwrap();
        let file = Course::open(Some(folder.path())).unwrap().exercises[0].work_file();
        assert_eq!(file.starter, "//! a1: Café\n//!\n//! One\n//! Two\n\n");
    }
}

#[test]
fn hints_may_be_any_markdown_list() {
    for list in ["- a\n  b\n- c\n", "# Hints\n\n1. a\nb\n\n2) c", "a\nb\n* c"] {
        assert_eq!(list_items(list), ["a\nb", "c"], "{list}");
    }
}

#[test]
fn a_mistake_in_a_course_is_named() {
    let cases: [(&str, &[u8], &str); 8] = [
        ("shapes2/task.md", b"# Title", "shapes2 has no starter.rs"),
        ("shapes1/task.md", b"Title", "must start with a title"),
        ("shapes1/task.md", b"# Caf\xe9", "save it as UTF-8"),
        ("course.toml", b"order = ['shape1']", "names 'shape1', but there is no folder"),
        ("course.toml", b"[point]", "unknown field `point`"),
        ("course.toml", b"points.shapes1 = 1.5", "must be a whole number"),
        ("My File.rs", b"", "only lowercase letters"),
        ("main.rs", b"", "reserved"),
    ];
    for (file, content, cause) in cases {
        let error = error_after_writing(file, content);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_built_in_challenges_name_no_pattern_and_their_cheapest_designs_are_measured() {
    const PATTERNS: [&str; 7] =
        ["Strategy", "Decorator", "Command", "Observer", "State", "Composite", "Factory"];
    let challenges = Course::open(None).unwrap().challenges;
    let mut winners = Vec::new();
    for challenge @ Challenge { name, start, story, stages, .. } in &challenges {
        assert!((80..=150).contains(&start.lines().count()) && stages.len() == 4, "{name}");
        assert!(!start.contains("trait ") && !source::uses_libraries(start), "{name}");
        let tasks = stages.iter().map(challenge::Stage::task).collect::<String>();
        let text = format!("{story}{tasks}{start}").to_lowercase();
        for word in ["pattern", "strategy", "decorator", "observer", "composite", "factory"] {
            assert!(!text.contains(word), "{name}: {word}");
        }
        let debrief = challenge.debrief.as_ref().unwrap();
        debrief.check_ranking().unwrap_or_else(|error| panic!("{name}: {error}"));
        for lesson in &debrief.lessons {
            assert!(
                repository_root().join(format!("docs/lessons/{lesson}.md")).exists(),
                "{lesson}"
            );
        }
        winners.push(debrief.designs.iter().find(|it| it.name == debrief.cheapest).unwrap());
    }
    assert_eq!(winners.len(), 8);
    for pattern in PATTERNS {
        assert!(winners.iter().any(|design| design.title.contains(pattern)), "{pattern}");
    }
    let has_no_trait =
        |design: &&&challenge::Reference| !design.versions.concat().contains("\ntrait ");
    assert!(winners.iter().filter(has_no_trait).count() >= 2);
}
