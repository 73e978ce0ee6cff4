use std::io::{Cursor, Write};

use tempfile::TempDir;
use tiltyard_learn::course::Course;
use tiltyard_learn::process::StopSignal;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::*;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for (name, content) in files {
        archive.start_file(*name, options).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn write(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn read(download: &Path) -> Result<Class> {
    let course = Course::open(None).unwrap();
    let setup = Setup { course, workbook: None, seconds: 1, stop: StopSignal::default() };
    let selection = setup.course.select(&["state1".into()]).unwrap();
    Class::read(download, &setup, &Wanted::from(&selection), [])
}

/// Describes each student as `NAME/ID: FILE`. Each file's content is its path, so all files differ.
/// The result must be the same for a folder and for an archive.
fn sorted(paths: &[&str]) -> Vec<String> {
    let files: Vec<_> = paths.iter().map(|path| (*path, path.as_bytes())).collect();
    let describe = |student: Student| {
        let files: Vec<_> =
            student.answers_to("state1").iter().map(|answer| &*answer.file).collect();
        format!("{}/{}: {}", student.owner.name, student.owner.id, files.join(" or "))
    };
    let archive = write(&[("class.zip", &zip(&files))]);
    let [from_folder, from_archive] = [write(&files).path(), &archive.path().join("class.zip")]
        .map(|download| {
            read(download).unwrap().students.into_iter().map(describe).collect::<Vec<_>>()
        });
    assert_eq!(from_folder, from_archive);
    from_folder
}

#[test]
fn students_are_named_as_each_course_site_names_them() {
    let cases = [
        ("leeann_007_9001_state1.rs", "leeann/007"),
        ("o_neil_LATE_12_9001_2024001_state1.rs", "o_neil/12"),
        ("Élève Un_201_assignsubmission_file_/state1.rs", "Élève Un/201"),
        ("Ann Lee_202_assignsubmission_file/work/State 1.RS", "Ann Lee/202"),
        ("Ann Lee_203_assignsubmission_file_state1.rs.txt", "Ann Lee/203"),
        ("week-1-submissions/week-1-ann-lee/workbook/state1.rs", "week-1-ann-lee/ann-lee"),
        ("download/leeann_1_9001_state1.rs", "leeann/1"),
        ("bo_2_12_state1.rs", "bo/2"),
        ("ann/state1_12_10_final.rs", "ann/"),
        ("ann/state1_12_10_é.rs", "ann/"),
        ("ann/state1_12_10_.rs", "ann/"),
        ("team_1_2_final/state1.rs", "team_1_2_final/"),
        ("ann lee - state1 (1).rs", "ann lee/"),
        ("state1_2024001.rs", "2024001/"),
    ];
    for (path, owner) in cases {
        assert_eq!(sorted(&[path]), [format!("{owner}: {path}")]);
    }
    assert_eq!(sorted(&["lee_5_text.html"]), ["lee/5: "]);
    assert_eq!(sorted(&["ann/state11.rs", "ann/restate1.rs", "ann/state1.rs.old1"]), ["ann/: "]);
}

#[test]
fn a_folder_around_the_class_is_not_a_student() {
    let paths = ["class/ann/state1.rs", "class/bo/workbook/state1.rs", "notes.txt"];
    assert_eq!(sorted(&paths), ["ann/: class/ann/state1.rs", "bo/: class/bo/workbook/state1.rs"]);
    assert_eq!(sorted(&["ann/workbook/state1.rs", "ann/old/state1.rs"]).len(), 1);
}

#[test]
fn the_latest_file_is_marked() {
    let older_and_newer = [
        ("a/state1.rs", "a/state1-1.rs"),
        ("a/state1 (9).rs", "a/state1 (10).rs"),
        ("a/state1.rs", "a/state1_v2.rs"),
        ("a/workbook/state1-3.rs", "a/workbook 2/state1.rs"),
        ("a_1_9001_state1_first.rs", "a_1_9002_state1.rs"),
        ("a_1_9002_state1.rs", "a_1_9001_state1 (1).rs"),
    ];
    for (older, newer) in older_and_newer {
        let [found] = &sorted(&[older, newer])[..] else { panic!("{newer}") };
        assert!(found.ends_with(&format!(": {newer}")), "{found}");
    }
    assert_eq!(
        sorted(&["a/state1.rs", "a/state1_final.rs"]),
        ["a/: a/state1.rs or a/state1_final.rs"]
    );
}

#[test]
fn every_file_is_used_or_reported() {
    let starter = Course::open(None).unwrap().find("state1").unwrap().work_file().starter;
    let folder = write(&[
        ("state1.rs", b"whose?"),
        ("ann/state1.rs", b"mine"),
        ("ann/backup/state1.rs", b"mine"),
        ("ann/workbook/state1-1.rs", starter.as_bytes()),
        ("ann/exercises/solutions/state1.rs", b"ours"),
        ("ann/._state1.rs", b""),
        ("ann/homework.rs", b""),
        ("ann/work.7z", b""),
        ("bo.zip", b"cut off"),
    ]);
    let Class { students, unassigned } = read(folder.path()).unwrap();
    assert_eq!(unassigned, ["state1.rs"]);
    assert_eq!(students[0].answers_to("state1")[0].source.as_deref(), Ok("mine"));
    assert_eq!(students[0].misnamed, ["ann/homework.rs"]);
    assert_eq!(students[0].unused, ["ann/exercises/solutions"]);
    let skipped = [
        "ann/workbook/state1-1.rs: it is the unchanged starter",
        "ann/state1.rs: it is a copy of another file",
        "ann/work.7z: only zip archives can be opened",
    ];
    assert_eq!(students[0].skipped, skipped);
    assert!(students[1].skipped[0].starts_with("bo.zip: it is not a complete zip archive"));
}

#[test]
fn archives_are_limited_in_size_and_depth() {
    let nested =
        |depth| (0..depth).fold(zip(&[("state1.rs", b"x")]), |inner, _| zip(&[("a.zip", &inner)]));
    let large = vec![b' '; (1 << 20) + 1];
    let mut bomb = ZipWriter::new_append(Cursor::new(zip(&[("state1.rs", &large)]))).unwrap();
    for copy in 0..300 {
        bomb.shallow_copy_file("state1.rs", &format!("{copy}/state1.rs")).unwrap();
    }
    let folder = write(&[
        ("1.zip", &nested(3)),
        ("2.zip", &nested(4)),
        ("3.zip", &zip(&[("../../state1.rs", &large)])),
        ("4.zip", &bomb.finish().unwrap().into_inner()),
    ]);
    let students = read(folder.path()).unwrap().students;
    assert_eq!(students[0].answers_to("state1")[0].file, "1.zip/a.zip/a.zip/a.zip/state1.rs");
    assert!(students[1].skipped[0].ends_with("inside too many other archives"));
    assert_eq!(
        students[2].answers_to("state1")[0].source,
        Err("it is larger than the limit of 1 MiB".into())
    );
    assert!(students[3].skipped.contains(&"4.zip: it is too large when it is unpacked".into()));
}

#[cfg(unix)]
#[test]
fn a_students_link_is_not_followed_and_an_unreadable_folder_is_an_error() {
    use std::os::unix::fs::symlink;

    let folder = write(&[("ann/notes.txt", b""), ("solution.txt", b"ours")]);
    symlink("../solution.txt", folder.path().join("ann/state1.rs")).unwrap();
    let students = read(folder.path()).unwrap().students;
    assert_eq!(
        students[0].answers_to("state1")[0].source,
        Err("it is a link, and not a file".into())
    );

    symlink("unmounted", folder.path().join("bo")).unwrap();
    assert!(read(folder.path()).err().unwrap().to_string().starts_with("cannot read"));
}
